#include "report/comparison.hpp"

#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

struct State {
    std::string file;
    std::string word;
    bool passes;
    double seconds;
};

using States = std::multimap<std::string, State>;

States states_of(const Run& run) {
    States states;
    for (const Result& result : run.results) {
        const std::string word = verdict_name(result.verdict) + (result.bounded ? " (bounded)" : "");
        states.emplace(result.name, State{result.source.file, word, result.verdict == Verdict::proved, result.seconds});
    }
    for (const MutantResult& mutant : run.mutants) {
        states.emplace("mutant " + mutant.name,
                       State{mutant.source.file, outcome_name(mutant.outcome), !needs_attention(mutant), 0});
    }
    return states;
}

// Two files may use one name, and a harness may move to another file.
States::iterator counterpart(States& states, const std::string& name, const State& state) {
    const auto [first, last] = states.equal_range(name);
    const auto same_file = std::find_if(first, last, [&](const auto& each) { return each.second.file == state.file; });
    return first == last ? states.end() : same_file != last ? same_file : first;
}

bool is_much_longer(double seconds, double other) { return seconds > 2 * other && seconds > other + 1; }

} // namespace

std::string compare_runs(const Run& before, const Run& after) {
    std::map<std::string, std::vector<std::string>> changes;
    States old = states_of(before);
    for (const auto& [name, now] : states_of(after)) {
        const auto found = counterpart(old, name, now);
        if (found == old.end()) {
            changes["new"].push_back(name + ": " + now.word);
            continue;
        }
        const State then = old.extract(found).mapped();
        if (then.word != now.word) {
            const char* kind = then.passes == now.passes ? "changed" : now.passes ? "mended" : "broken";
            changes[kind].push_back(fmt::format("{}: {} -> {}", name, then.word, now.word));
        } else if (is_much_longer(now.seconds, then.seconds) || is_much_longer(then.seconds, now.seconds)) {
            changes[now.seconds > then.seconds ? "slower" : "faster"].push_back(
                fmt::format("{}: {:.1f} s -> {:.1f} s", name, then.seconds, now.seconds));
        }
    }
    for (const auto& [name, then] : old) changes["gone"].push_back(name + ": was " + then.word);
    std::string text;
    std::vector<std::string> counts;
    for (const auto& [kind, lines] : changes) {
        for (const std::string& line : lines) text += fmt::format("{:<11} {}\n", kind, one_line(line));
        counts.push_back(fmt::format("{} {}", lines.size(), kind));
    }
    if (counts.empty()) counts.emplace_back("no change");
    return text + fmt::format("since the earlier run: {}\n", fmt::join(counts, ", "));
}

} // namespace assay
