// One case of a proof: a set of conditions taken as true, and all that follows from them. Nothing is shared between
// cases, so a fact that was learned on one path cannot be used on another.
#pragma once

#include "integer/translation.hpp"

namespace assay {

// A condition that keeps some terms from translating exactly.
struct OpenCondition {
    Term condition;
    // How many terms wait for it.
    unsigned uses = 0;
    // It has no open condition inside it.
    bool is_innermost = false;
    // It chooses a factor, or is the first to choose between products.
    bool shapes_products = false;
};
using OpenConditions = std::vector<OpenCondition>;

// The innermost one that most terms wait for, or null.
Term most_shared(const OpenConditions& open);

class Case {
public:
    // Every member may throw OutOfTime. The case stays sound if one does.
    Case(Terms& terms, std::span<const Term> given, Translation::Refuter is_impossible, const Deadline& deadline);

    // Also takes in the comparisons that hold open conditions, with an atom for each choice in them or in the goal.
    void complete(Term goal);
    bool is_contradictory() { return is_contradictory_ || facts().is_contradictory(); }
    // Cheap, and so incomplete.
    std::optional<bool> truth(Term condition);
    // Lets `truth` try again where it had no answer.
    void forget_doubts();
    OpenConditions open_conditions(std::span<const Term> roots);
    // Given conditions that the facts do not fully express.
    std::vector<Term> unexpressed();

    // Literals that follow, in this case, from a condition that holds: the closed ones, or those with open conditions.
    std::vector<Term> consequences(Term condition, bool closed);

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
    std::vector<Term> waiting_terms(std::span<const Term> roots);

    Terms& terms_;
    Translation translation_;
    // Conditions that are being worked out count as unknown, as do those in `doubts_`.
    TermMap<bool> truths_;
    // For each x with a true `x == k`, that condition.
    TermMap<Term> equalities_;
    TermSet doubts_;
    TermSet closed_;
    TermSet open_;
    TermSet assigned_;
    // True connectives that do not yet come apart into literals.
    std::vector<Term> clauses_;
    // True literals that are not yet among the facts, and those that went in with gates.
    std::vector<Term> waiting_;
    std::vector<Term> gated_;
    bool may_translate_ = false;
    bool is_contradictory_ = false;
};

} // namespace assay
