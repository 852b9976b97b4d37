#include "integer/integer_engine.hpp"

#include "integer/search.hpp"

namespace assay {

IntegerEngine::IntegerEngine(Terms& terms) : terms_(terms), search_(std::make_unique<Search>(terms)) {}
IntegerEngine::~IntegerEngine() = default;

Answer IntegerEngine::solve(const Query& query, unsigned effort, const Deadline& deadline) {
    try {
        return search_->run(query, effort, deadline);
    } catch (const OutOfTime&) {
        return {};
    }
}

std::unordered_map<Term, Interval> IntegerEngine::bound_variables(const Query& query, const Deadline& deadline) {
    std::unordered_map<Term, Interval> ranges;
    try {
        Case known(terms_, query.conditions(), [](Term) { return false; }, deadline);
        for (const auto& [variable, value] : known.translation().variables())
            ranges.emplace(variable, known.facts().range_of(value));
    } catch (const OutOfTime&) {
        ranges.clear();
    }
    return ranges;
}

} // namespace assay
