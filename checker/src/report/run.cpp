#include "report/run.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

// Shards repeat the contracts that their harnesses need. Of two verdicts, one that finds fault wins.
void add_results(Run& whole, const Run& piece, std::map<std::string, std::size_t>& places) {
    const auto rank = [](Verdict verdict) {
        return verdict == Verdict::failed ? 3 : verdict == Verdict::vacuous ? 2 : verdict == Verdict::proved ? 0 : 1;
    };
    for (const Result& result : piece.results) {
        const std::string identity = result.hash + result.source.file + '\n' + result.name;
        const auto [place, is_new] = places.try_emplace(identity, whole.results.size());
        if (is_new || result.hash.empty()) {
            whole.results.push_back(result);
        } else if (rank(result.verdict) > rank(whole.results[place->second].verdict)) {
            whole.results[place->second] = result;
        }
    }
}

void add_missing_shards(Run& whole, const std::vector<Run>& pieces) {
    std::map<std::pair<std::string, unsigned>, std::set<unsigned>> present;
    for (const Run& piece : pieces) {
        if (piece.shard.count > 1) present[{piece.suite, piece.shard.count}].insert(piece.shard.index);
    }
    for (const auto& [suite, indexes] : present) {
        for (unsigned index = 1; index <= suite.second; ++index) {
            if (indexes.contains(index)) continue;
            whole.gaps.push_back(fmt::format("shard {}/{} is missing{}", index, suite.second,
                                             present.size() > 1 ? ", or was run on other code or options" : ""));
        }
    }
}

void add_new(std::vector<std::string>& all, const std::vector<std::string>& more) {
    for (const std::string& each : more) {
        if (std::ranges::find(all, each) == all.end()) all.push_back(each);
    }
}

} // namespace

int exit_status(const Run& run) {
    const auto has = [&](Verdict verdict) { return std::ranges::count(run.results, verdict, &Result::verdict) != 0; };
    const auto has_mutant = [&](Outcome outcome) {
        return std::ranges::count(run.mutants, outcome, &MutantResult::outcome) != 0;
    };
    if (has(Verdict::failed) || has(Verdict::vacuous) || has_mutant(Outcome::survived)) return 1;
    return has(Verdict::unknown) || has(Verdict::unsupported) || has_mutant(Outcome::unknown) || !run.gaps.empty() ? 3
                                                                                                                   : 0;
}

Run merge(const std::vector<Run>& pieces) {
    Run whole;
    std::map<std::string, std::size_t> places;
    std::set<std::pair<std::string, Outcome>> mutants;
    for (const Run& piece : pieces) {
        add_results(whole, piece, places);
        for (const MutantResult& mutant : piece.mutants) {
            if (mutants.emplace(mutant.name, mutant.outcome).second) whole.mutants.push_back(mutant);
        }
        add_new(whole.dropped_flags, piece.dropped_flags);
        add_new(whole.gaps, piece.gaps);
        add_lines(whole.code, piece.code);
    }
    add_missing_shards(whole, pieces);
    return whole;
}

} // namespace assay
