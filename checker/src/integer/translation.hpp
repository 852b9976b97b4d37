// Reads terms as polynomials, in one case. A word is a polynomial that is congruent to it modulo 2^width; it is
// reduced only where its value matters, and by a wrap count unless it provably is in range already.
#pragma once

#include "integer/choices.hpp"
#include "integer/quotients.hpp"

namespace assay {

// A comparison as `quantity >= 0` or `quantity == 0`.
struct Comparison {
    Quantity quantity;
    bool is_equality;

    // The quantity's range where the comparison holds or, for an inequality, where it does not.
    Interval range_if(bool holds) const {
        const Interval& range = quantity.range;
        return intersect(range, is_equality ? Interval::point(0)
                                : holds     ? Interval{0, range.high}
                                            : Interval{range.low, -1});
    }
    std::optional<bool> truth() const {
        if (range_if(true).is_empty()) return false;
        return range_if(true) == quantity.range ? std::optional(true) : std::nullopt;
    }
};

class Translation {
public:
    // Gives a condition's truth in the case, where that is known.
    using Truth = std::function<std::optional<bool>(Term)>;

    // Gives true only if the condition cannot hold in the case.
    using Refuter = std::function<bool(Term)>;

    Translation(Terms& terms, Truth truth, Refuter is_impossible, const Deadline& deadline)
        : terms_(terms), truth_(std::move(truth)), is_impossible_(std::move(is_impossible)), deadline_(deadline) {}

    // For a condition that is not a connective. These may throw OutOfTime.
    Comparison compare(Term condition);
    Quantity word(Term term);
    // The condition that must be decided before the term's own operation translates exactly, or null.
    Term deciding_condition(Term term);

    Facts& facts() { return facts_; }
    // All that the case says, and the facts about the polynomial.
    Relaxation relax(const Polynomial& polynomial);
    const std::vector<ChoiceAtom>& choices() const { return choices_.atoms(); }
    // Each variable met so far, with its value in terms of atoms.
    const std::vector<std::pair<Term, Polynomial>>& variables() const { return variables_; }

private:
    Quantity exact(Term term, bool is_signed);
    Quantity reduce(Term term, bool is_signed);
    Quantity build(Term term);
    Quantity variable(Term term);
    // These two are in bits.cpp.
    Quantity bit(Term term, unsigned place);
    std::optional<Quantity> as_bits(Term variable);
    Quantity opaque(Term term);
    Quantity division(Term term);
    Quantity shift(Term term);
    Quantity conjunction(Term a, Term b);
    std::optional<Quantity> masked(const Quantity& value, const Integer& mask, unsigned width);
    Quantity choice(Term condition, const Quantity& then, const Quantity& otherwise, Term source = nullptr);
    Quantity choice_of_words(Term term);
    // These four are in selectors.cpp.
    Selector selector(Term condition);
    Selector comparison_selector(Term condition);
    Selector inequality_selector(Term condition, const Quantity& margin);
    Term connective_meaning(Term condition);
    Quantity with_sign(Quantity quantity);
    Interval range_under(Term condition, Term branch, const Quantity& value);
    bool proves_within(const Quantity& quantity, const Interval& window);
    Quantity difference_modulo(Term a, Term b);

    Terms& terms_;
    Truth truth_;
    Refuter is_impossible_;
    const Deadline& deadline_;
    Facts facts_;
    Quotients quotients_{facts_, deadline_};
    Choices choices_{terms_, facts_, is_impossible_};
    std::unordered_map<Term, Quantity> words_;
    std::array<std::unordered_map<Term, Quantity>, 2> exact_;
    std::unordered_map<Term, Comparison> comparisons_;
    std::map<std::pair<Term, Term>, Quantity> conjunctions_;
    std::map<std::pair<Term, unsigned>, Quantity> bits_;
    std::unordered_map<Term, Term> connective_meanings_;
    // The first condition that came to `polynomial >= 0`, and to `polynomial == 0`.
    std::unordered_map<Polynomial, Term, MemberHash> sign_spellings_;
    std::unordered_map<Polynomial, Term, MemberHash> zero_spellings_;
    std::unordered_set<Polynomial, MemberHash> sign_was_sought_;
    std::vector<std::pair<Term, Polynomial>> variables_;
};

} // namespace assay
