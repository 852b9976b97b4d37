// Decides queries that add and compare wide amounts under much logic on narrow words, as a ledger's invariant does.
// CaDiCaL settles the logic, the simplex method judges the bounds that this needs, and each conflict becomes a clause.
#pragma once

#include "sat/sat_engine.hpp"
#include "solve/linear_parts.hpp"

namespace assay {

class LinearEngine {
public:
    // Pointers, sizes and indices are better bit-blasted.
    static constexpr unsigned least_amount_width = 65;

    explicit LinearEngine(unsigned amount_width = least_amount_width) : parts_(amount_width) {}

    // `unknown` before the deadline means that more time would not help: the query rests on more than sums.
    Answer solve(const Query& query, const Deadline& deadline);

private:
    const std::vector<Term>& units_with(std::span<const Term> assumptions);
    Answer refine(const Query& query, const Deadline& deadline);

    LinearParts parts_;
    SatEngine sat_;
    // They are true of every input, so they serve every query.
    std::vector<Term> clauses_;
    // The last query's assumptions, and those with the clauses in the order in which they came.
    std::vector<Term> assumed_;
    std::vector<Term> units_;
};

} // namespace assay
