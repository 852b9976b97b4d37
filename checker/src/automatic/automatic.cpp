#include "automatic/automatic.hpp"

#include "automatic/generation.hpp"
#include "automatic/globals.hpp"
#include "automatic/tables.hpp"
#include "report/text.hpp"
#include "run/session.hpp"
#include "store/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

// Leaves those of the functions, and the contracts that they rest on.
void keep_harnesses(Program& program, std::vector<Fingerprint>& fingerprints, const std::vector<Result>& functions) {
    std::set<std::pair<std::string, std::string>> wanted;
    for (const Result& function : functions) wanted.emplace(function.name, function.kind);
    const std::vector<Harness> harnesses = std::exchange(program.harnesses, {});
    const std::vector<Fingerprint> all_fingerprints = std::exchange(fingerprints, {});
    std::map<std::size_t, std::size_t> places;
    const std::function<std::size_t(std::size_t)> keep = [&](std::size_t index) {
        if (places.contains(index)) return places[index];
        Harness harness = harnesses[index];
        std::ranges::transform(harness.needs, harness.needs.begin(), keep);
        program.harnesses.push_back(std::move(harness));
        fingerprints.push_back(all_fingerprints[index]);
        return places[index] = program.harnesses.size() - 1;
    };
    for (std::size_t index = 0; index < harnesses.size(); ++index) {
        if (wanted.contains({harnesses[index].name, harnesses[index].kind})) keep(index);
    }
}

void write_harnesses(const Generation& generation, const fs::path& folder) {
    for (const auto& [file, code] : generation.code) {
        if (code.empty()) continue;
        const fs::path source = file;
        const fs::path path = folder / (source.stem().string() + "_harnesses" + (file.ends_with(".c") ? ".c" : ".cpp"));
        const std::string text = fmt::format(
            "/* Check these with `assay verify`. For private members, add: -- -fno-access-control */\n"
            "#include <assay/auto.h>\n\n#define main program_main\n#include \"{}\"\n#undef main\n{}",
            fs::proximate(source, folder).string(), code);
        if (fs::exists(path) && read_file(path) != text)
            throw InputError(short_path(path) + " is there already, and differs; move it, or name another folder");
        write_file(path, text);
        fmt::print("wrote {}\n", one_line(short_path(path)));
    }
}

void print_list(const Generation& generation) {
    std::vector<Result> all = generation.skipped;
    for (const auto& [file, functions] : generation.functions)
        all.insert(all.end(), functions.begin(), functions.end());
    fmt::print("{}{} with a harness, {} skipped\n", function_tables(all, false).substr(1),
               all.size() - generation.skipped.size(), generation.skipped.size());
}

} // namespace

int run_auto(const AutoSettings& automatic, Settings settings) {
    std::optional<Session> session;
    if (!settings.only_lists && automatic.folder.empty()) session.emplace(settings);
    Generation generation = generate(automatic, settings);
    if (generation.functions.empty() && generation.skipped.empty())
        throw InputError(
            "no function with a body is selected; name the source files that define them, or give --include-path for "
            "those in system headers");
    if (!session) {
        print_list(generation);
        write_harnesses(generation, automatic.folder);
        return 0;
    }
    Sources sources = link_sources(settings.sources, generation.files);
    for (std::size_t index = 0; index < sources.programs.size(); ++index) {
        Program& program = sources.programs[index];
        keep_harnesses(program, sources.fingerprints[index], generation.functions[program.files.front()]);
    }
    trust_initial_globals(sources.programs, generation.files);
    Suite suite(settings.sources, std::move(sources));
    return session->run(suite, generation.skipped, [](const Run& run) { return function_tables(run.results, true); });
}

} // namespace assay
