#include "mutate/baseline.hpp"

#include "report/progress.hpp"
#include "report/text.hpp"
#include "run/prove.hpp"
#include "verify/workers.hpp"

#include <fmt/core.h>

namespace assay {

Baseline prove_baseline(Suite& suite, const std::vector<std::size_t>& places, const std::vector<CompiledFile>& compiled,
                        const Settings& settings) {
    Baseline baseline;
    Settings with_reach = settings;
    with_reach.verification.records_reach = true;
    Run run;
    {
        Progress progress(places.size());
        const auto receive = [&](std::size_t place, const Result& result) {
            progress.add(needs_attention(result) ? describe(result) : "", needs_attention(result));
            run.results.push_back(result);
            if (result.verdict == Verdict::proved)
                baseline.witnesses.push_back({suite.entries()[place], result.seconds, result.reached});
        };
        prove(suite, places, with_reach, {}, receive, [&](const std::vector<RunningTask>& running) {
            progress.show(running, [&](std::size_t place) { return suite.entries()[place].name; });
        });
    }
    fmt::print("on the unchanged code, {}", summarise(run));
    if (exit_status(run) == 1 || baseline.witnesses.empty())
        throw InputError("the proofs must pass on the unchanged code before they can catch a mutant");
    if (exit_status(run) != 0) fmt::print("only those that are proved will be tried on mutants\n");
    for (const CompiledFile& file : compiled) baseline.compiled.emplace(file.file, file);
    for (const Program& program : suite.sources().programs) baseline.programs.push_back(program.files);
    baseline.code = compiled_lines(suite.sources());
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
