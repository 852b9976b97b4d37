#include "mutate/baseline.hpp"

#include "report/progress.hpp"
#include "report/text.hpp"
#include "run/prove.hpp"
#include "store/digest.hpp"
#include "verify/workers.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace assay {
namespace {

void add_witnesses(Suite& suite, const std::vector<std::size_t>& places, Settings settings, bool are_selected,
                   Baseline& baseline, Run& run) {
    settings.verification.records_reach = are_selected;
    Progress progress(places.size());
    const auto receive = [&](std::size_t place, const Result& result) {
        progress.add(needs_attention(result) ? describe(result) : "", needs_attention(result));
        // A contract may be needed by both kinds.
        if (!are_selected && std::ranges::count(run.results, result.hash, &Result::hash) != 0) return;
        run.results.push_back(result);
        if (result.verdict == Verdict::proved)
            baseline.witnesses.push_back({suite.entries()[place], result.seconds, are_selected, result.reached});
    };
    prove(suite, places, settings, {}, receive, [&](const std::vector<RunningTask>& running) {
        progress.show(running, [&](std::size_t place) { return suite.entries()[place].name; });
    });
}

// These take all the programs to be linked, which a run whose proofs are all cached need not do.
void add_layout(Suite& suite, const std::vector<CompiledFile>& compiled, const Cache& cache, Baseline& baseline) {
    Digest key;
    key.add("layout", suite.entries().front().meaning, std::filesystem::current_path().string());
    for (const CompiledFile& file : compiled) key.add(file.file, file.digest);
    std::string layout = cache.get(key.hex()).value_or("");
    if (layout.empty()) {
        for (const Program& program : suite.sources().programs) {
            baseline.programs.push_back(program.files);
            baseline.constructors.push_back(program.constructors.size());
        }
        nlohmann::json::to_cbor(
            nlohmann::json::array({baseline.programs, compiled_lines(suite.sources()), baseline.constructors}), layout);
        cache.put(key.hex(), layout);
    }
    const nlohmann::json parts = nlohmann::json::from_cbor(layout);
    parts.at(0).get_to(baseline.programs);
    parts.at(1).get_to(baseline.code);
    parts.at(2).get_to(baseline.constructors);
}

} // namespace

Baseline prove_baseline(const std::vector<CompiledFile>& compiled, const Settings& settings,
                        const std::function<Harnesses(const Suite&)>& choose) {
    Suite suite(settings.sources, compiled);
    Harnesses harnesses = choose(suite);
    std::erase_if(harnesses.named,
                  [&](std::size_t place) { return std::ranges::binary_search(harnesses.selected, place); });
    Baseline baseline;
    Run run;
    add_witnesses(suite, harnesses.selected, settings, true, baseline, run);
    add_witnesses(suite, suite.with_needs(harnesses.named), settings, false, baseline, run);
    fmt::print("on the unchanged code, {}", summarise(run));
    if (exit_status(run) == 1 || baseline.witnesses.empty())
        throw InputError("the proofs must pass on the unchanged code before they can catch a mutant");
    if (exit_status(run) != 0) fmt::print("only those that are proved will be tried on mutants\n");
    for (const CompiledFile& file : compiled) baseline.compiled.emplace(file.file, file);
    add_layout(suite, compiled, settings.sources.cache, baseline);
    return baseline;
}

Result verify_apart(const Program& program, const Harness& harness, const Settings& settings, double seconds) {
    VerifyOptions options = settings.verification;
    options.timeout = seconds;
    options.records_reach = false;
    Result result;
    run_in_workers({{harness.name, [&] { return verify(program, harness, options); }}},
                   {1, seconds, settings.memory_limit}, [&](std::size_t, Result found) { result = std::move(found); });
    return result;
}

} // namespace assay
