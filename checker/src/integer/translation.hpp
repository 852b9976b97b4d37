// Reads terms as polynomials, in one case. A word is a polynomial that is congruent to it modulo 2^width; it is
// reduced only where its value matters, and by a wrap count unless it provably is in range already.
#pragma once

#include "integer/quotients.hpp"
#include "term/terms.hpp"

namespace assay {

// A comparison as `quantity >= 0` or `quantity == 0`.
struct Comparison {
    Quantity quantity;
    bool is_equality;
};

// An atom that equals `value` where the condition holds, and zero elsewhere.
struct Gate {
    Quantity atom;
    Term condition;
    Quantity value;
};

class Translation {
public:
    // Gives a condition's truth in the case, where that is known.
    using Truth = std::function<std::optional<bool>(Term)>;

    Translation(Terms& terms, Truth truth, const Deadline& deadline)
        : terms_(terms), truth_(std::move(truth)), deadline_(deadline), quotients_(facts_) {}

    // For a condition that is not a connective. These may throw OutOfTime.
    Comparison compare(Term condition);
    // The condition that must be decided before the term's own operation translates exactly, or null.
    Term deciding_condition(Term term);

    Facts& facts() { return facts_; }
    const std::vector<Gate>& gates() const { return gates_; }
    // Each variable met so far, with its value in terms of one atom.
    const std::vector<std::pair<Term, Polynomial>>& variables() const { return variables_; }

private:
    Quantity word(Term term);
    Quantity exact(Term term, bool is_signed);
    Quantity reduce(Term term, bool is_signed);
    Quantity build(Term term);
    Quantity variable(Term term);
    Quantity opaque(Term term);
    Quantity division(Term term);
    Quantity shift(Term term);
    Quantity conjunction(Term a, Term b);
    std::optional<Quantity> masked(const Quantity& value, const Integer& mask, unsigned width);
    Quantity choice(Term condition, const Quantity& then, const Quantity& otherwise);
    Quantity gate(Term condition, const Quantity& value);
    Quantity difference_modulo(Term a, Term b);

    Terms& terms_;
    Truth truth_;
    const Deadline& deadline_;
    Facts facts_;
    Quotients quotients_;
    std::unordered_map<Term, Quantity> words_;
    std::array<std::unordered_map<Term, Quantity>, 2> exact_;
    std::unordered_map<Term, Comparison> comparisons_;
    std::map<std::pair<Term, Term>, Quantity> conjunctions_;
    std::vector<Gate> gates_;
    std::unordered_map<Term, std::vector<std::size_t>> gates_by_condition_;
    std::unordered_map<Symbol, std::size_t> gate_of_atom_;
    std::vector<std::pair<Term, Polynomial>> variables_;
};

} // namespace assay
