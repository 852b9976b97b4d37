// What is known about atoms and polynomials in one case. Every fact is a range for a polynomial.
#pragma once

#include "integer/relaxation.hpp"

#include <set>
#include <span>

namespace assay {

// A polynomial, with a range that holds its value.
struct Quantity {
    Polynomial polynomial;
    Interval range;

    static Quantity number(const Integer& value) { return {Polynomial::number(value), Interval::point(value)}; }
};

inline Quantity operator+(const Quantity& a, const Quantity& b) {
    return {a.polynomial + b.polynomial, a.range + b.range};
}
inline Quantity operator-(const Quantity& a, const Quantity& b) {
    return {a.polynomial - b.polynomial, a.range - b.range};
}
inline Quantity operator+(const Quantity& a, const Integer& b) { return {a.polynomial + b, a.range + b}; }
inline Quantity operator*(const Quantity& a, const Integer& b) { return {a.polynomial * b, a.range * b}; }

class Facts {
public:
    // A product of higher degree gets atoms for its factors.
    static constexpr std::size_t highest_degree = 4;

    Facts() = default;
    Facts(const Facts&) = delete;

    Symbols& symbols() { return symbols_; }
    Quantity new_atom(const Interval& range);
    // An atom that equals the quantity, so that products with it stay short.
    Quantity name(const Quantity& quantity);
    // The same value without those atoms.
    Polynomial expand_names(const Polynomial& polynomial);
    Quantity multiply(const Quantity& a, const Quantity& b);
    // An atom that is 1 where the value is zero, and else 0. The value is not negative, and may be positive.
    Symbol zero_flag(const Quantity& value);
    // For a value plus its own zero flag, that value. Anything else stays as it is.
    Polynomial without_zero_flag(const Polynomial& polynomial) const;

    // The case says so. Such facts join every query that shares an atom with them.
    void assume(const Quantity& fact);
    void assume_nonzero(const Quantity& quantity);
    // This is part of what the atom means. It joins every query that has the atom.
    void define(const Quantity& atom, const Quantity& fact);
    // The newest atom is a quotient by an unknown divisor.
    void note_quotient(Symbol atom) { quotients_.push_back(atom); }
    // This follows from the rest. It joins the queries that have all of its monomials.
    void remember(const Quantity& fact);

    std::vector<Symbol> atoms_of(const Polynomial& polynomial) const;
    Interval range_of(const Polynomial& polynomial) const;
    Quantity quantity(const Polynomial& polynomial) const { return {polynomial, range_of(polynomial)}; }
    // The same value with the best range known, and as a number if that leaves only one.
    Quantity refine(Quantity quantity);
    // Whether the value surely lies in the window, by the facts connected to it.
    bool proves_within(const Quantity& quantity, const Interval& window, const Deadline& deadline);
    bool is_contradictory() const { return is_contradictory_; }

    // The facts connected to the polynomial; with `everything`, also all that the case says.
    Relaxation relax(const Polynomial& polynomial, bool everything, const Deadline& deadline);

private:
    struct Fact {
        Polynomial form;
        Interval range;
        bool is_assumed = false;
    };
    struct About {
        std::optional<Interval> range;
        // The facts, by index, that come with this atom.
        std::vector<std::size_t> attached;
        // The facts whose last symbol this is.
        std::vector<std::size_t> ending_here;
    };

    Relaxation relax_since(Symbol oldest, const Polynomial& polynomial, bool everything, const Deadline& deadline);
    About& about(Symbol symbol);
    Interval range_of(Symbol symbol) const;
    // Gives false if the polynomial could still be zero as far as its range says.
    bool step_off_zero(const Polynomial& polynomial);
    void narrow_atoms(const Fact& fact, std::vector<Symbol>& narrowed);
    std::optional<std::size_t> record(const Quantity& fact);

    Symbols symbols_;
    std::vector<About> about_;
    std::vector<Fact> facts_;
    std::unordered_map<Polynomial, std::size_t, MemberHash> fact_of_form_;
    std::unordered_map<Polynomial, Polynomial, MemberHash> names_;
    std::unordered_map<Symbol, Polynomial> meanings_;
    std::unordered_map<Polynomial, Symbol, MemberHash> zero_flags_;
    // In rising order.
    std::vector<Symbol> quotients_;
    std::set<Symbol> assumed_atoms_;
    std::vector<Polynomial> nonzero_;
    bool is_contradictory_ = false;
};

} // namespace assay
