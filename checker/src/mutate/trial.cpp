#include "mutate/trial.hpp"

#include "mutate/equivalence.hpp"
#include "report/text.hpp"
#include "store/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

// Most faults are found at once, and a proof may take long. So every harness has this long before any has longer.
constexpr double first_round_seconds = 2;
// A mutant that never ends would otherwise cost every harness's whole limit.
constexpr std::size_t most_long_attempts = 2;

bool has_line_in(const Lines& lines, const std::string& file, unsigned first, unsigned last) {
    const auto found = lines.find(file);
    return found != lines.end() && found->second.lower_bound(first) != found->second.upper_bound(last);
}

class Trial {
public:
    Trial(const Mutant& mutant, const Baseline& baseline, const Settings& settings)
        : mutant_(mutant), baseline_(baseline), settings_(settings) {
        const std::string original = read_file(mutant.file);
        text_ = apply(mutant, original);
        result_.name = mutant.name;
        result_.source = {short_path(mutant.file), line_of(mutant, original), 0, mutant.function};
        result_.diff = diff_of(mutant, original);
        for (const auto& [name, compiled] : baseline.compiled) {
            if (has_input(compiled, mutant.file)) readers_.insert(name);
        }
    }

    // Throws CompileError.
    MutantResult run(const Hunches& hunches) && {
        const auto is_named = [&](const Witness& witness) { return witness.entry.name == mutant_.by; };
        if (!mutant_.by.empty() && std::ranges::none_of(baseline_.witnesses, is_named)) {
            result_.reason = mutant_.by + " is not proved on the unchanged code";
            return result_;
        }
        std::vector<const Witness*> open = candidates(hunches);
        const double limit = settings_.verification.timeout;
        const bool is_brief = !mutant_.exemption.empty();
        if (is_brief || open.size() > 1) open = try_each(open, std::min(limit, first_round_seconds), open.size());
        if (!is_brief && result_.outcome != Outcome::caught) open = try_each(open, limit, most_long_attempts);
        if (result_.outcome == Outcome::caught) return result_;
        // It counts only if it compiles.
        if (changed_.empty() && !readers_.empty()) changed(*readers_.begin());
        if (open.empty()) {
            result_.outcome = Outcome::survived;
            result_.reason = proved_ == 0 ? "no harness reaches it"
                                          : fmt::format("every harness that reaches it still passes ({})", proved_);
        }
        if (mutant_.exemption.empty()) {
            compare_with_original();
        } else {
            result_.outcome = Outcome::exempt;
            result_.reason = mutant_.exemption;
        }
        return result_;
    }

private:
    bool is_in_compiled_code() const {
        return mutant_.first_line != 0 && has_line(baseline_.code, mutant_.file, result_.source.line);
    }

    bool runs_it(const Witness& witness) const {
        return is_in_compiled_code()
                   ? has_line(witness.reached, mutant_.file, result_.source.line)
                   : has_line_in(witness.reached, mutant_.file, mutant_.first_line, mutant_.last_line);
    }

    // The likeliest first. Those of one program stay together, since each program costs a compilation.
    std::vector<const Witness*> candidates(const Hunches& hunches) const {
        std::vector<const Witness*> all;
        for (const Witness& witness : baseline_.witnesses) {
            const auto is_reader = [&](const std::string& file) { return readers_.contains(file); };
            if ((mutant_.by.empty() || mutant_.by == witness.entry.name) &&
                std::ranges::any_of(baseline_.programs[witness.entry.program], is_reader))
                all.push_back(&witness);
        }
        // What the compiler worked out by itself is run by no harness, but the hashes will show whom it affects.
        const auto passes_it_by = [&](const Witness* witness) { return !runs_it(*witness); };
        if ((is_in_compiled_code() && !mutant_.asks_if_constant) || !std::ranges::all_of(all, passes_it_by))
            std::erase_if(all, passes_it_by);
        using Rank = std::tuple<long, double, std::string>;
        const auto rank = [&](const Witness* witness) {
            const auto hunch = hunches.find(witness->entry.name);
            return Rank(hunch == hunches.end() ? 0 : -long(hunch->second), witness->seconds, witness->entry.name);
        };
        std::ranges::sort(all, {}, rank);
        std::map<std::size_t, std::size_t> turns;
        for (const Witness* witness : all) turns.try_emplace(witness->entry.program, turns.size());
        std::ranges::sort(all, {}, [&](const Witness* witness) {
            return std::pair(turns.at(witness->entry.program), rank(witness));
        });
        return all;
    }

    const CompiledFile& changed(const std::string& file) {
        if (!readers_.contains(file)) return baseline_.compiled.at(file);
        if (!changed_.contains(file))
            changed_.emplace(file, compile_with_change(settings_.sources, file, mutant_.file, text_));
        return changed_.at(file);
    }

    Suite& suite_of(std::size_t program) {
        if (suites_.contains(program)) return suites_.at(program);
        std::vector<CompiledFile> files;
        // In the order of the command line, which is the order of linking.
        for (const std::string& file : settings_.sources.files) {
            if (std::ranges::count(baseline_.programs[program], file) != 0) files.push_back(changed(file));
        }
        return suites_.try_emplace(program, settings_.sources, link_sources(settings_.sources, files)).first->second;
    }

    // Gives those that were neither proved nor failed. Stops at the first failure, or when there are so many.
    std::vector<const Witness*> try_each(const std::vector<const Witness*>& witnesses, double seconds,
                                         std::size_t most_undecided) {
        std::vector<const Witness*> undecided;
        for (const Witness* witness : witnesses) {
            if (undecided.size() == most_undecided) break;
            Suite& suite = suite_of(witness->entry.program);
            const auto entry = std::ranges::find_if(suite.entries(), [&](const Entry& each) {
                return each.name == witness->entry.name && each.source.file == witness->entry.source.file;
            });
            if (entry == suite.entries().end() || entry->meaning == witness->entry.meaning) continue;
            const Result result = verify_apart(suite.program_of(*entry), suite.harness_of(*entry), settings_, seconds);
            if (result.verdict == Verdict::failed) {
                result_.outcome = Outcome::caught;
                result_.by = entry->name;
                result_.reason = result.reason;
                return {};
            }
            if (result.verdict == Verdict::proved) {
                ++proved_;
                continue;
            }
            if (undecided.empty())
                result_.reason = fmt::format("{} is {}: {}", entry->name, verdict_name(result.verdict), result.reason);
            undecided.push_back(witness);
        }
        return undecided;
    }

    // A change outside any function, or where the compiler made no code, may matter to code that nobody compiled.
    void compare_with_original() {
        if (!is_in_compiled_code() || mutant_.asks_if_constant) return;
        std::set<std::string> compared;
        for (const std::string& file : readers_) {
            const CompiledFile& original = baseline_.compiled.at(file);
            for (const Instance& instance : instances_of(original, mutant_.file, mutant_.first_line)) {
                if (!compared.insert(instance.symbol).second && !instance.is_local) continue;
                const std::optional<Twins> twins = make_twins(original, changed(file), instance.symbol);
                const Likeness likeness = twins ? compare_twins(*twins, settings_) : Likeness();
                result_.inputs = likeness.inputs;
                if (!likeness.is_equivalent) return;
            }
        }
        // The compiler may have run an instance for which it made no code.
        const auto changes_nothing_else = [&](const std::string& file) {
            const CompiledFile& original = baseline_.compiled.at(file);
            return is_rest_unchanged(original, changed(file), instances_of(original, mutant_.file, mutant_.first_line));
        };
        if (compared.empty() || !std::ranges::all_of(readers_, changes_nothing_else)) return;
        result_.outcome = Outcome::equivalent;
        result_.reason = "it is proved to do the same on all arguments for which the original is defined";
    }

    const Mutant& mutant_;
    const Baseline& baseline_;
    const Settings& settings_;
    std::string text_;
    // The source files that read the changed one.
    std::set<std::string> readers_;
    std::map<std::string, CompiledFile> changed_;
    std::map<std::size_t, Suite> suites_;
    std::size_t proved_ = 0;
    MutantResult result_;
};

} // namespace

std::optional<MutantResult> try_mutant(const Mutant& mutant, const Baseline& baseline, const Hunches& hunches,
                                       const Settings& settings) try {
    return Trial(mutant, baseline, settings).run(hunches);
} catch (const CompileError&) {
    return std::nullopt;
}

} // namespace assay
