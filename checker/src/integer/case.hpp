// One case of a proof: a set of conditions taken as true, and all that follows from them. Nothing is shared between
// cases, so a fact that was learned on one path cannot be used on another.
#pragma once

#include "integer/translation.hpp"

#include <unordered_set>

namespace assay {

// Whether the condition is built from other conditions.
bool is_connective(Term condition);

// The conditions that keep some terms from translating exactly.
struct OpenConditions {
    std::size_t count = 0;
    // Those that have no open condition inside them, with how many terms wait for each.
    std::vector<std::pair<Term, unsigned>> innermost;
};

class Case {
public:
    // Every member may throw OutOfTime. The case stays sound if one does.
    Case(Terms& terms, std::span<const Term> given, const Deadline& deadline);

    // Also takes in the comparisons that hold open conditions, with a gate for each.
    void complete();
    bool is_contradictory() { return is_contradictory_ || facts().is_contradictory(); }
    // Cheap, and so incomplete.
    std::optional<bool> truth(Term condition);
    OpenConditions open_conditions(std::span<const Term> roots);
    // Given conditions that the facts do not fully express.
    std::vector<Term> unexpressed();

    // For a literal: a condition that is not a connective, or the negation of one.
    void require(Relaxation& relaxation, Term literal);
    Polynomial polynomial_of(Term literal);

    Translation& translation() { return translation_; }
    Facts& facts() { return translation_.facts(); }

private:
    void assign(Term condition, bool value);
    bool propagate_clauses();
    bool take_closed_literals();
    void take(Term literal);
    std::optional<bool> compute_truth(Term condition);
    std::optional<bool> connective_truth(Term condition);
    bool is_closed(Term term);
    std::span<const Term> live_operands(Term term);
    void forget_doubts();

    Terms& terms_;
    Translation translation_;
    // Conditions that are being worked out count as unknown, as do those in `doubts_`.
    std::unordered_map<Term, bool> truths_;
    std::unordered_set<Term> doubts_;
    std::unordered_set<Term> closed_;
    std::unordered_set<Term> open_;
    std::unordered_set<Term> assigned_;
    // True connectives that do not yet come apart into literals.
    std::vector<Term> clauses_;
    // True literals that are not yet among the facts, and those that went in with gates.
    std::vector<Term> waiting_;
    std::vector<Term> gated_;
    bool is_contradictory_ = false;
};

} // namespace assay
