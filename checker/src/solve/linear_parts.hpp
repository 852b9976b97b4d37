// A query with its amounts taken out. Each comparison of amounts becomes a one-bit variable that stands for a bound on
// a sum of integer columns. What is left is cheap to bit-blast.
#pragma once

#include "integer/polynomial.hpp"
#include "support/hash.hpp"
#include "term/terms.hpp"

namespace assay {

// The signed value of an amount. One without cases is any value in its range.
struct Column {
    // The column less what it equals, where the condition holds. Some condition always does.
    struct Case {
        Term condition;
        Polynomial zero;
    };

    Interval range;
    std::vector<Case> cases;
};

// form <= limit, for a form that is normal.
struct UpperBound {
    Polynomial form;
    Integer limit;

    bool operator==(const UpperBound&) const = default;
    std::size_t hash() const { return mix_hash(form.hash(), limit.hash()); }
};

class LinearParts {
public:
    // An amount is a word that needs at least this many bits, 2 or more, or is so wide and is computed from one.
    explicit LinearParts(unsigned amount_width) : amount_width_(amount_width) {}

    // For a term that is no amount. Every input of the original gives the result the same value, with each bound's
    // variable true where the bound holds. The result belongs to terms().
    Term of(Term original);

    Terms& terms() { return terms_; }
    const Column& column(Symbol symbol) const { return columns_[symbol]; }
    // Null unless the term is a bound's variable.
    const UpperBound* bound_of(Term term) const;
    // Whether there is a bound's variable under the term.
    bool has_bound(Term term);
    // The original's variables, from values of the logic's variables and of columns.
    Model input_at(const Model& bits, const std::unordered_map<Symbol, Integer>& values) const;

private:
    bool is_wide(Term term) const { return term->width >= amount_width_; }
    bool is_amount(Term term);
    bool has_amount_operand(Term term);
    Term rebuild(Term original);
    Term lift_choices(Term original, const std::array<Term, 3>& operands, unsigned levels);
    Term compare(Term comparison);
    Term is_at_most(const Polynomial& sum, const Integer& limit);
    Interval range_of(const Polynomial& sum) const;

    const Polynomial& signed_value(Term amount);
    const Polynomial& unsigned_value(Term amount);
    Polynomial translate(Term amount);
    Polynomial wrapped(const Polynomial& sum, Term amount);
    Polynomial new_column(const Interval& range, const std::vector<std::pair<Term, Polynomial>>& cases = {});

    unsigned amount_width_;
    Terms terms_;
    std::vector<Column> columns_;
    std::unordered_map<Term, Term> logic_;
    std::unordered_map<Term, Polynomial> signed_values_;
    std::unordered_map<Term, Polynomial> unsigned_values_;
    std::unordered_map<UpperBound, Term, MemberHash> variable_of_bound_;
    std::unordered_map<Term, const UpperBound*> bound_of_variable_;
    std::unordered_map<Term, bool> is_amount_;
    std::unordered_map<Term, bool> has_bound_;
    std::vector<Term> original_variables_;
};

} // namespace assay
