#include "command/commands.hpp"

#include "command/replay.hpp"
#include "command/report.hpp"
#include "support/deadline.hpp"
#include "verify/reliance.hpp"
#include "verify/workers.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace assay {
namespace {

namespace fs = std::filesystem;

struct Selected {
    const Program* program;
    const Harness* harness;
    // Places in the selection, all before its own.
    std::vector<std::size_t> needs;
};

std::vector<Selected> select(const Sources& sources, const std::string& filter) {
    std::vector<Selected> selected;
    std::map<const Harness*, std::size_t> places;
    const std::function<std::size_t(const Program&, const Harness&)> add = [&](const Program& program,
                                                                               const Harness& harness) {
        if (places.contains(&harness)) return places[&harness];
        Selected entry{&program, &harness, {}};
        for (const std::size_t need : harness.needs) entry.needs.push_back(add(program, program.harnesses[need]));
        selected.push_back(entry);
        return places[&harness] = selected.size() - 1;
    };
    std::size_t all = 0;
    for (const Program& program : sources.programs) {
        all += program.harnesses.size();
        for (const Harness& harness : program.harnesses) {
            if (harness.name.find(filter) != std::string::npos) add(program, harness);
        }
    }
    if (all == 0)
        throw InputError(
            "these files have no ASSAY_PROOF, contract or machine; to check a whole program, add --entry main");
    if (selected.empty()) throw InputError(fmt::format("none of the {} harnesses has \"{}\" in its name", all, filter));
    return selected;
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

void write_file(const std::string& path, const std::string& text) {
    make_folder(fs::path(path).parent_path());
    if (!(std::ofstream(path) << text << std::flush)) throw InputError("cannot write " + path);
}

std::string position(const Program& program, LocationId id) {
    return fmt::format("{}:{}", short_path(program.locations[id].file), program.locations[id].line);
}

void print_loops(const Program& program, const Harness& harness) {
    std::set<std::string> seen;
    for (const GlobalId id : reachable_globals(program, harness.function)) {
        const Function& function = program.globals[id].function;
        for (const Block& block : function.blocks) {
            if (block.loop_location == 0) continue;
            const std::string line =
                fmt::format("    loop at {} in {}\n", position(program, block.loop_location), function.name);
            if (seen.insert(line).second) fmt::print("{}", line);
        }
    }
}

} // namespace

int run_list(const Settings& settings) {
    const Sources sources = load_sources(settings.sources);
    const std::vector<Selected> selected = select(sources, settings.filter);
    nlohmann::json manifest = nlohmann::json::array();
    for (const auto& [program, harness, needs] : selected) {
        const Location& where = program->locations[program->globals[harness->function].function.location];
        manifest.push_back({{"name", harness->name},
                            {"kind", harness->kind},
                            {"file", short_path(where.file)},
                            {"line", where.line},
                            {"needs", nlohmann::json::array()}});
        for (const std::size_t need : needs) manifest.back()["needs"].push_back(selected[need].harness->name);
        fmt::print("{}\t{}\n", harness->name,
                   position(*program, program->globals[harness->function].function.location));
        if (settings.shows_loops) print_loops(*program, *harness);
    }
    if (!settings.json_file.empty())
        write_file(settings.json_file, nlohmann::json{{"version", 1}, {"harnesses", manifest}}.dump(2) + '\n');
    return 0;
}

int run_verify(const Settings& settings) {
    if (settings.shows_loops) return run_list(settings);
    const double start = Deadline::now();
    for (const std::string& file : settings.sources.files) {
        if (fs::weakly_canonical(file) == fs::weakly_canonical(settings.json_file))
            throw InputError("--json would overwrite " + file);
    }
    // An earlier run's verdicts must not outlive a run that stops early.
    if (!settings.json_file.empty()) write_file(settings.json_file, results_to_json({}));
    make_folder(settings.verification.export_folder);
    const Sources sources = load_sources(settings.sources);
    const std::vector<Selected> selected = select(sources, settings.filter);
    if (!sources.dropped_flags.empty()) {
        fmt::print("checked without these flags, which could hide a fault: {}\n",
                   fmt::join(sources.dropped_flags, " "));
    }
    std::vector<Job> jobs;
    jobs.reserve(selected.size());
    for (const Selected& each : selected) {
        jobs.push_back(
            {each.harness->name, [&] { return verify(*each.program, *each.harness, settings.verification); }});
    }
    const auto show = [&](std::size_t index, const Result& result) {
        fmt::print("{}", describe(result));
        if (result.verdict == Verdict::failed && result.has_counterexample) {
            if (settings.replay_folder.empty()) {
                fmt::print("    to run these inputs natively, add: --filter {} --replay FOLDER\n",
                           shell_word(result.name));
            } else {
                const Replay replay = make_replay(*selected[index].program, *selected[index].harness, result,
                                                  settings.sources, settings.replay_folder);
                write_file(replay.stem + ".cpp", replay.source);
                write_file(replay.stem + ".sh", replay.script);
                fmt::print("    replay: sh {}\n", shell_word(short_path(replay.stem + ".sh")));
            }
        }
        std::fflush(stdout);
    };
    std::vector<std::optional<Result>> own(selected.size());
    std::vector<Result> results(selected.size());
    std::vector<bool> is_final(selected.size());
    const auto settle = [&](std::size_t finished, const Result& result) {
        own[finished] = result;
        own[finished]->kind = selected[finished].harness->kind;
        for (std::size_t index = finished; index < selected.size(); ++index) {
            const std::vector<std::size_t>& needs = selected[index].needs;
            if (is_final[index] || !own[index] ||
                !std::ranges::all_of(needs, [&](std::size_t need) -> bool { return is_final[need]; }))
                continue;
            std::vector<Result> needed(needs.size());
            std::ranges::transform(needs, needed.begin(), [&](std::size_t need) { return results[need]; });
            is_final[index] = true;
            show(index, results[index] = rest_on(*own[index], needed));
        }
    };
    run_in_workers(jobs, {settings.sources.jobs, settings.verification.timeout, settings.memory_limit}, settle);
    if (!settings.json_file.empty()) write_file(settings.json_file, results_to_json(results, sources.dropped_flags));
    fmt::print("{}", summarise(results, Deadline::now() - start));
    return exit_status(results);
}

} // namespace assay
