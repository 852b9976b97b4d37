#include "mutate/trial.hpp"

#include "mutate/equivalence.hpp"
#include "report/text.hpp"
#include "run/result_cache.hpp"
#include "store/digest.hpp"
#include "store/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace assay {
namespace {

// Most faults are found at once, and a proof may take long. So every harness has a short turn before any has longer:
// these seconds, and some times what its proof took.
constexpr double short_turn_seconds = 0.5;
constexpr double short_turn_factor = 3;
// A mutant that never ends would otherwise cost every harness's whole limit.
constexpr std::size_t most_long_attempts = 2;
// A mutant that so many pass is likely to be equivalent, and an exempt one is not tried further.
constexpr std::size_t first_attempts = 12;
// Compiling takes longer than most proofs. So many of a file's harnesses are compiled at first, and then so many
// times more.
constexpr std::size_t batch_growth = 4;

using Queue = std::deque<const Witness*>;

// The lines of the changed function that the harness runs.
std::vector<unsigned> trail_of(const Witness& witness, const Mutant& mutant) {
    const auto lines = witness.reached.find(mutant.file);
    if (lines == witness.reached.end()) return {};
    return {lines->second.lower_bound(mutant.first_line), lines->second.upper_bound(mutant.last_line)};
}

// The first of each kind, then the second of each, and so on.
template <class KindOf>
Queue in_turns(const Queue& witnesses, const KindOf& kind_of) {
    std::map<decltype(kind_of(*witnesses.front())), std::size_t> turns;
    std::multimap<std::size_t, const Witness*> by_turn;
    for (const Witness* witness : witnesses) by_turn.emplace(turns[kind_of(*witness)]++, witness);
    Queue ordered;
    for (const auto& [turn, witness] : by_turn) ordered.push_back(witness);
    return ordered;
}

// The first of that program's harnesses.
Queue take_from(Queue& open, std::size_t program, std::size_t most) {
    Queue taken;
    for (const Witness* witness : std::exchange(open, {}))
        (witness->entry.program == program && taken.size() < most ? taken : open).push_back(witness);
    return taken;
}

const Entry* find_entry(const Suite& suite, const Witness& witness) {
    const auto entry = std::ranges::find_if(suite.entries(), [&](const Entry& each) {
        return each.name == witness.entry.name && each.source.file == witness.entry.source.file;
    });
    return entry != suite.entries().end() ? &*entry : nullptr;
}

class Trial {
public:
    Trial(const Mutant& mutant, const Baseline& baseline, const Hunches& hunches, const Settings& settings)
        : mutant_(mutant),
          baseline_(baseline),
          hunches_(hunches),
          settings_(settings),
          code_(mutant, baseline, settings.sources) {
        result_.name = mutant.name;
        result_.source = {short_path(mutant.file), code_.line(), 0, mutant.function};
        result_.diff = diff_of(mutant, read_file(mutant.file));
    }

    // Throws CompileError.
    MutantResult run() && {
        const auto is_named = [&](const Witness& witness) { return witness.entry.name == mutant_.by; };
        if (!mutant_.by.empty() && std::ranges::none_of(baseline_.witnesses, is_named))
            return conclude(Outcome::unknown, mutant_.by + " is not proved on the unchanged code");
        Queue open = candidates([&](const Witness& witness) { return may_run_it(witness); });
        if (has_short_turn_that_fails(open, first_attempts)) return result_;
        code_.require_that_it_compiles();
        if (!mutant_.exemption.empty()) return conclude(Outcome::exempt, mutant_.exemption);
        const Likeness likeness = compare_with_original(code_, settings_);
        if (likeness.is_equivalent) {
            return conclude(Outcome::equivalent,
                            "it is proved to do the same on all arguments for which the original is defined");
        }
        if (has_short_turn_that_fails(open, open.size())) return result_;
        open = candidates([&](const Witness& witness) { return !may_run_it(witness) && gets_its_results(witness); });
        if (has_short_turn_that_fails(open, open.size()) || has_long_turn_that_fails()) return result_;
        result_.inputs = likeness.inputs;
        if (!result_.reason.empty()) return result_;
        return conclude(Outcome::survived,
                        proved_ == 0 ? "no harness reaches it"
                                     : fmt::format("every harness that reaches it still passes ({})", proved_));
    }

private:
    MutantResult conclude(Outcome outcome, std::string reason) {
        result_.outcome = outcome;
        result_.reason = std::move(reason);
        return result_;
    }

    // What the compiler works out by itself is run by no harness, but the hashes will show whom it affects.
    bool may_run_it(const Witness& witness) const {
        if (!mutant_.by.empty() || !code_.is_in_compiled_code() || mutant_.asks_if_constant) return true;
        // A line that only jumps, such as `break;`, is never noted as reached.
        return is_noted_ ? runs_its_line(witness) : !trail_of(witness, mutant_).empty();
    }

    bool runs_its_line(const Witness& witness) const { return has_line(witness.reached, mutant_.file, code_.line()); }

    // The compiler may run a function for one harness although others run it themselves.
    bool gets_its_results(const Witness& witness) {
        return std::ranges::any_of(baseline_.programs[witness.entry.program], [&](const std::string& file) {
            if (!is_changed_elsewhere_.contains(file)) is_changed_elsewhere_[file] = changes_other_code(code_, file);
            return is_changed_elsewhere_.at(file);
        });
    }

    double hunch_of(const Witness& witness) const {
        const auto hunch = hunches_.find(witness.entry.name);
        return hunch == hunches_.end() ? 0 : hunch->second;
    }

    // The likeliest first.
    template <class Test>
    Queue candidates(const Test& is_wanted) const {
        Queue all;
        for (const Witness& witness : baseline_.witnesses) {
            const std::vector<std::string>& files = baseline_.programs[witness.entry.program];
            if ((mutant_.by.empty() ? witness.is_selected : mutant_.by == witness.entry.name) &&
                std::ranges::find_first_of(files, code_.readers()) != files.end() && is_wanted(witness))
                all.push_back(&witness);
        }
        std::ranges::sort(all, {}, [&](const Witness* witness) {
            return std::tuple(-hunch_of(*witness), trail_of(*witness, mutant_).empty(),
                              !witness->reached.contains(mutant_.file), witness->seconds, witness);
        });
        // Harnesses of one file, or that run the same lines, tend to miss the same faults.
        all = in_turns(all, [](const Witness& witness) { return witness.entry.program; });
        return in_turns(all, [&](const Witness& witness) { return trail_of(witness, mutant_); });
    }

    // Compiles the first harness, if need be, with the next few of its program. The first of those move up.
    Linked& link_first(Queue& open) {
        const std::size_t program = open.front()->entry.program;
        std::deque<Linked>& batches = batches_[program];
        if (const auto holder = holders_.find(open.front()); holder != holders_.end()) return *holder->second;
        std::size_t size = batch_growth;
        for (std::size_t earlier = 0; earlier < batches.size(); ++earlier) size *= batch_growth;
        if (batches_.size() == 1 && batches.empty() && hunch_of(*open.front()) >= sure_hunch) size = 1;
        Queue rest = open;
        const Queue batch = take_from(rest, program, size);
        std::vector<std::string> names(batch.size());
        std::ranges::transform(batch, names.begin(), [](const Witness* witness) { return witness->entry.name; });
        const Queue next = take_from(open, program, batch_growth);
        open.insert(open.begin(), next.begin(), next.end());
        Linked& linked = batches.emplace_back(code_.link(program, names));
        for (const Witness* witness : batch) holders_[witness] = &linked;
        return linked;
    }

    // Takes up to so many from the queue.
    bool has_short_turn_that_fails(Queue& open, std::size_t most) {
        for (std::size_t count = 0; count < most && !open.empty(); ++count) {
            Linked& linked = link_first(open);
            const Witness& witness = *open.front();
            open.pop_front();
            const Result result = attempt(linked, witness, short_turn_seconds + short_turn_factor * witness.seconds);
            if (result.verdict == Verdict::failed) return true;
            if (result.verdict == Verdict::proved) continue;
            undecided_.push_back(&witness);
            // Its neighbours are likely to be held up in the same way.
            std::ranges::copy(take_from(open, witness.entry.program, open.size()), std::back_inserter(open));
        }
        return false;
    }

    // In the whole program, since a harness may call one that was left out. Notes the first that stays undecided.
    bool has_long_turn_that_fails() {
        std::map<std::size_t, Linked> whole;
        std::size_t time_outs = 0;
        for (const Witness* witness : undecided_) {
            const std::size_t program = witness->entry.program;
            if (!whole.contains(program)) whole.emplace(program, code_.link(program, {}));
            const Result result = attempt(whole.at(program), *witness, settings_.verification.timeout);
            if (result.verdict == Verdict::failed) return true;
            if (result.verdict != Verdict::proved && result_.reason.empty()) {
                result_.reason =
                    fmt::format("{} is {}: {}", witness->entry.name, verdict_name(result.verdict), result.reason);
            }
            if (result.verdict == Verdict::unknown && ++time_outs == most_long_attempts) break;
        }
        return false;
    }

    Result attempt(Linked& linked, const Witness& witness, double seconds) {
        Result result;
        if (const std::string* problem = std::get_if<std::string>(&linked)) {
            result.verdict = Verdict::unsupported;
            result.reason = *problem;
            return result;
        }
        Suite& suite = std::get<Suite>(linked);
        const Entry* entry = find_entry(suite, witness);
        result.verdict = Verdict::proved;
        if (entry == nullptr || entry->meaning == witness.entry.meaning) return result;
        result = verify_or_recall(suite, *entry, std::min(seconds, settings_.verification.timeout));
        proved_ += result.verdict == Verdict::proved ? 1 : 0;
        if (result.verdict == Verdict::failed) {
            result_.by = entry->name;
            conclude(Outcome::caught, result.reason);
        }
        return result;
    }

    // Kept apart from the results of `assay verify`, which also rest on their contracts.
    Result verify_or_recall(Suite& suite, const Entry& entry, double seconds) const {
        Entry key;
        key.meaning = Digest().add("mutant", entry.meaning).hex();
        key.placement = entry.placement;
        Settings plain = settings_;
        plain.verification.records_reach = false;
        if (std::optional<Result> known = find_result(key, plain)) return std::move(*known);
        const Result result = verify_apart(suite.program_of(entry), suite.harness_of(entry), settings_, seconds);
        if (result.verdict == Verdict::proved || result.verdict == Verdict::failed) keep_result(key, result, plain);
        return result;
    }

    const Mutant& mutant_;
    const Baseline& baseline_;
    const Hunches& hunches_;
    const Settings& settings_;
    ChangedCode code_;
    bool is_noted_ =
        std::ranges::any_of(baseline_.witnesses, [this](const Witness& each) { return runs_its_line(each); });
    std::map<std::size_t, std::deque<Linked>> batches_;
    std::map<const Witness*, Linked*> holders_;
    std::map<std::string, bool> is_changed_elsewhere_;
    std::vector<const Witness*> undecided_;
    std::size_t proved_ = 0;
    MutantResult result_;
};

} // namespace

std::optional<MutantResult> try_mutant(const Mutant& mutant, const Baseline& baseline, const Hunches& hunches,
                                       const Settings& settings) try {
    return Trial(mutant, baseline, hunches, settings).run();
} catch (const CompileError&) {
    return std::nullopt;
}

} // namespace assay
