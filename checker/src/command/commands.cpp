#include "command/commands.hpp"

#include "report/comparison.hpp"
#include "report/text.hpp"
#include "run/session.hpp"
#include "store/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace assay {
namespace {

void print_loops(const Program& program, const Harness& harness) {
    std::set<std::string> seen;
    for (const GlobalId id : reachable_globals(program, harness.function)) {
        const Function& function = program.globals[id].function;
        for (const Block& block : function.blocks) {
            if (block.loop_location == 0) continue;
            const Location& where = program.locations[block.loop_location];
            const std::string line =
                fmt::format("    loop at {}:{} in {}\n", short_path(where.file), where.line, function.name);
            if (seen.insert(line).second) fmt::print("{}", line);
        }
    }
}

void print_entries(Suite& suite, const std::vector<std::size_t>& places, bool shows_loops) {
    for (const std::size_t place : places) {
        const Entry& entry = suite.entries()[place];
        fmt::print("{}\t{}\n", one_line(entry.name), one_line(position(entry.source)));
        if (shows_loops) print_loops(suite.program_of(entry), suite.harness_of(entry));
    }
}

int review_generated(Suite& suite, const std::vector<std::size_t>& places, const Settings& settings) {
    if (settings.generated_file.empty() && settings.saved_generated_file.empty()) return 0;
    const std::string heading =
        "// Written by assay list --write-generated. Each proof compiles after its declaration.\n";
    std::map<std::string, std::string> by_name;
    for (const std::size_t place : places)
        by_name[suite.entries()[place].name] = suite.harness_of(suite.entries()[place]).source;
    std::string text = heading;
    for (const auto& [name, source] : by_name) text += source.empty() ? "" : '\n' + source;
    const auto saved = [](const std::string& file) {
        std::string contents = read_file(file);
        std::erase(contents, '\r');
        return contents;
    };
    if (const std::string& file = settings.generated_file; !file.empty()) {
        if (std::filesystem::exists(file) && !saved(file).empty() && !saved(file).starts_with(heading))
            throw InputError("--write-generated would overwrite " + file + ", which it did not write");
        write_file(file, text);
    }
    if (settings.saved_generated_file.empty() || saved(settings.saved_generated_file) == text) return 0;
    fmt::print(stderr, "assay: {} is out of date; write it again with --write-generated\n",
               settings.saved_generated_file);
    return 1;
}

Run read_pieces(const std::vector<std::string>& files) {
    std::vector<Run> pieces(files.size());
    std::ranges::transform(files, pieces.begin(), read_run);
    return merge(pieces);
}

} // namespace

int run_list(const Settings& settings) {
    check_outputs(settings.outputs, settings.sources.files);
    Suite suite(settings.sources, compile_sources(settings.sources));
    const std::vector<std::size_t> places = choose_some(suite, settings.selection).entries;
    print_entries(suite, places, settings.shows_loops);
    if (!settings.outputs.json.empty()) write_file(settings.outputs.json, manifest_of(suite, places));
    return review_generated(suite, places, settings);
}

int run_verify(const Settings& settings) {
    if (settings.only_lists || settings.shows_loops) {
        Settings listing = settings;
        listing.outputs = {};
        return run_list(listing);
    }
    Session session(settings);
    Suite suite(settings.sources, compile_sources(settings.sources));
    return session.run(suite);
}

int run_report(const ReportSettings& report, const Outputs& outputs) {
    std::vector<std::string> inputs = report.files;
    inputs.insert(inputs.end(), report.earlier.begin(), report.earlier.end());
    check_outputs(outputs, inputs);
    Run run = read_pieces(report.files);
    if (run.results.empty() && run.mutants.empty() && run.gaps.empty()) run.gaps.emplace_back("there are no results");
    const auto list_failures = [&](const auto& rows) {
        for (const auto& row : rows) {
            if (report.lists_failures && needs_attention(row)) fmt::print("{}", describe(row));
        }
    };
    list_failures(run.results);
    list_failures(run.mutants);
    if (!report.earlier.empty()) fmt::print("{}", compare_runs(read_pieces(report.earlier), run));
    write_outputs(outputs, run);
    fmt::print("{}", summarise(run));
    return exit_status(run);
}

} // namespace assay
