#include "mutate/campaign.hpp"

#include "mutate/scratch.hpp"
#include "mutate/trial.hpp"
#include "report/progress.hpp"
#include "report/text.hpp"
#include "run/session.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"
#include "support/deadline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace assay {
namespace {

// Each harness has its own limit; a mutant has none.
constexpr double unlimited_seconds = 1e9;

class Campaign {
public:
    Campaign(const Baseline& baseline, const Settings& settings, std::size_t planned)
        : baseline_(baseline), settings_(settings), progress_(planned) {}

    // Takes mutants from the front until so many have compiled, or none is left.
    void try_some(std::span<const Mutant> mutants, std::size_t wanted, std::vector<MutantResult>& results) {
        const std::size_t goal = results.size() + wanted;
        while (results.size() < goal && !mutants.empty()) {
            const std::span<const Mutant> batch = mutants.first(std::min(mutants.size(), goal - results.size()));
            mutants = mutants.subspan(batch.size());
            run_in_processes(
                batch.size(), [&](std::size_t index) { return judge(batch[index]); },
                {settings_.sources.jobs, unlimited_seconds, settings_.memory_limit},
                [&](std::size_t index, const Ending& ending) { receive(batch[index], ending, results); },
                [&](const std::vector<RunningTask>& running) {
                    progress_.show(running, [&](std::size_t index) { return batch[index].name; });
                });
        }
    }

    std::size_t uncompilable() const { return uncompilable_; }

private:
    std::string judge(const Mutant& mutant) const {
        Run answer;
        if (auto result = try_mutant(mutant, baseline_, experience_.hunches(mutant), settings_)) {
            if (result->outcome == Outcome::caught) experience_.add(mutant, result->by);
            answer.mutants.push_back(std::move(*result));
        }
        return run_to_json(answer);
    }

    void receive(const Mutant& mutant, const Ending& ending, std::vector<MutantResult>& results) {
        const std::vector<MutantResult> answer =
            ending.has_answer ? run_from_json(ending.text, mutant.name).mutants : std::vector<MutantResult>();
        // One that somebody wrote must not go missing.
        if (ending.has_answer && answer.empty() && mutant.kind != named_kind) {
            ++uncompilable_;
            return;
        }
        MutantResult& result = results.emplace_back(answer.empty() ? MutantResult() : answer.front());
        if (answer.empty()) {
            result.name = mutant.name;
            result.source.file = short_path(mutant.file);
            result.reason = ending.has_answer ? "it does not compile" : ending.text;
        }
        result.seconds = ending.seconds;
        progress_.add(describe(result), needs_attention(result));
    }

    const Baseline& baseline_;
    const Settings& settings_;
    Progress progress_;
    Experience experience_{settings_.sources.cache};
    std::size_t uncompilable_ = 0;
};

// How many of so many things fall to the shard.
std::size_t share_of(std::size_t count, const Shard& shard) {
    return (count + shard.count - shard.index) / shard.count;
}

void keep_own(std::vector<Mutant>& mutants, const std::string& only, const Shard& shard) {
    std::erase_if(mutants, [&](const Mutant& each) { return each.name.find(only) == std::string::npos; });
    std::vector<Mutant> own;
    for (std::size_t place = shard.index - 1; place < mutants.size(); place += shard.count)
        own.push_back(mutants[place]);
    mutants = std::move(own);
}

struct Plan {
    std::vector<Mutant> named;
    std::vector<Mutant> generated;
    std::size_t wanted = 0;
    // The same for all the shards.
    std::string identity;
};

Plan make_plan(const MutationSettings& mutation, const Settings& settings, const std::vector<CompiledFile>& compiled) {
    Plan plan;
    for (const std::string& file : mutation.named_files)
        std::ranges::move(read_named_mutants(file), std::back_inserter(plan.named));
    if (mutation.sample != 0U) plan.generated = generate_mutants(settings.sources, compiled, mutation.targets);
    if (mutation.sample) plan.generated = in_drawing_order(plan.generated, mutation.seed);
    std::map<std::string, std::string> unused;
    if (!mutation.exemptions_file.empty()) unused = read_exemptions(mutation.exemptions_file);
    Digest identity;
    bool has_match = false;
    for (std::vector<Mutant>* mutants : {&plan.named, &plan.generated}) {
        for (Mutant& mutant : *mutants) {
            if (const auto exemption = unused.extract(mutant.name)) mutant.exemption = exemption.mapped();
            identity.add(mutant.name);
            has_match = has_match || mutant.name.find(mutation.only) != std::string::npos;
        }
    }
    if (!has_match) throw InputError("no mutant is selected; name the files to change with --change");
    if (!unused.empty() && !plan.generated.empty())
        fmt::print("{} of the exemptions name no mutant of these files, such as {}\n", unused.size(),
                   one_line(unused.begin()->first));
    plan.identity = identity.add(mutation.only, mutation.sample.value_or(SIZE_MAX)).hex();
    const Shard& shard = settings.selection.shard;
    keep_own(plan.named, mutation.only, shard);
    keep_own(plan.generated, mutation.only, shard);
    plan.wanted = std::min(plan.generated.size(), mutation.sample ? share_of(*mutation.sample, shard) : SIZE_MAX);
    return plan;
}

Harnesses harnesses_for(const Plan& plan, const Suite& suite, Selection selection) {
    selection.shard = {};
    Harnesses harnesses;
    if (plan.wanted != 0 || plan.named.empty() || std::ranges::count(plan.named, "", &Mutant::by) != 0)
        harnesses.selected = choose_some(suite, selection).entries;
    for (const Mutant& mutant : plan.named) {
        if (mutant.by.empty()) continue;
        const std::vector<std::size_t> named = suite.choose({"", mutant.by, {}, {}}).entries;
        if (named.empty()) {
            throw InputError(fmt::format("the mutant {} is to be caught by {}, but there is no such harness",
                                         mutant.name, mutant.by));
        }
        harnesses.named.insert(harnesses.named.end(), named.begin(), named.end());
    }
    return harnesses;
}

void print_mutants(std::span<const Mutant> mutants) {
    for (const Mutant& mutant : mutants) {
        const std::string text = read_file(mutant.file);
        fmt::print("{}\t{}:{}\t{} -> {}\n", one_line(mutant.name), one_line(short_path(mutant.file)),
                   line_of(mutant, text), one_line(text.substr(mutant.offset, mutant.length)),
                   one_line(mutant.replacement));
    }
}

} // namespace

int run_mutate(const MutationSettings& mutation, const Settings& settings) {
    const double start = Deadline::now();
    std::vector<std::string> inputs = settings.sources.files;
    inputs.insert(inputs.end(), mutation.targets.begin(), mutation.targets.end());
    inputs.insert(inputs.end(), mutation.named_files.begin(), mutation.named_files.end());
    if (!mutation.exemptions_file.empty()) inputs.push_back(mutation.exemptions_file);
    check_outputs(settings.outputs, inputs);
    if (!mutation.lists) clear_outputs(settings.outputs, settings.selection.shard);
    use_scratch_folder();
    const std::vector<CompiledFile> compiled = compile_sources(settings.sources);
    const Plan plan = make_plan(mutation, settings, compiled);
    if (mutation.lists) {
        print_mutants(plan.named);
        print_mutants(std::span(plan.generated).first(plan.wanted));
        return 0;
    }
    Run run;
    run.shard = settings.selection.shard;
    run.suite = plan.identity;
    int stop_signal = 0;
    std::size_t uncompilable = 0;
    try {
        const Baseline baseline = prove_baseline(
            compiled, settings, [&](const Suite& suite) { return harnesses_for(plan, suite, settings.selection); });
        Campaign campaign(baseline, settings, plan.named.size() + plan.wanted);
        campaign.try_some(plan.named, plan.named.size(), run.mutants);
        campaign.try_some(plan.generated, plan.wanted, run.mutants);
        uncompilable = campaign.uncompilable();
    } catch (const Interrupted& interruption) {
        stop_signal = interruption.signal;
        run.gaps.emplace_back("interrupted");
    }
    if (run.mutants.empty() && uncompilable != 0) run.gaps.emplace_back("no mutant compiles");
    std::ranges::sort(run.mutants, {},
                      [](const MutantResult& each) { return std::tie(each.source.file, each.source.line, each.name); });
    write_outputs(settings.outputs, run);
    fmt::print("{}", summarise(run, Deadline::now() - start));
    if (uncompilable != 0) fmt::print("{} more did not compile\n", uncompilable);
    settings.sources.cache.prune();
    return stop_signal != 0 ? 128 + stop_signal : exit_status(run);
}

} // namespace assay
