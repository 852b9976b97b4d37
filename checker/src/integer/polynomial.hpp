// Polynomials with integer coefficients. Each monomial has a symbol, so a polynomial is linear in its symbols.
#pragma once

#include "support/interval.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace assay {

// An atom, which stands for an unknown integer, or a product of atoms.
using Symbol = std::uint32_t;

struct Summand {
    Symbol symbol;
    Integer coefficient;
    bool operator==(const Summand&) const = default;
};

struct Polynomial {
    // In rising order of symbol, with no zero coefficient.
    std::vector<Summand> summands;
    Integer constant;

    static Polynomial of(Symbol symbol) { return {{{symbol, 1}}, 0}; }
    static Polynomial number(const Integer& value) { return {{}, value}; }
    // From summands in any order, with repeats.
    static Polynomial collect(std::vector<Summand> summands, const Integer& constant);

    bool is_constant() const { return summands.empty(); }
    std::size_t size() const { return summands.size(); }
    // Null where the symbol does not occur.
    const Integer* coefficient_of(Symbol symbol) const;
    // The greatest common divisor of `seed` and the coefficients, the constant left out.
    Integer content(Integer seed = 0) const;
    // Exact on the coefficients; rounds the constant down.
    Polynomial divided_by(const Integer& divisor) const;

    bool operator==(const Polynomial&) const = default;
    std::size_t hash() const;
};

// a * a_factor + b * b_factor
Polynomial combine(const Polynomial& a, const Integer& a_factor, const Polynomial& b, const Integer& b_factor);
inline Polynomial operator+(const Polynomial& a, const Polynomial& b) { return combine(a, 1, b, 1); }
inline Polynomial operator-(const Polynomial& a, const Polynomial& b) { return combine(a, 1, b, -1); }
inline Polynomial operator*(const Polynomial& a, const Integer& factor) { return combine(a, factor, {}, 0); }
inline Polynomial operator+(Polynomial a, const Integer& offset) {
    a.constant += offset;
    return a;
}

// A polynomial as scale * form + offset. The form has no constant, no common factor and a positive first
// coefficient, so that statements about the same quantity meet. Dividing by the scale rounds bounds inwards.
struct NormalForm {
    explicit NormalForm(const Polynomial& polynomial);
    Interval to_form(const Interval& range) const { return unscale(range + -offset, scale); }
    Interval from_form(const Interval& range) const { return range * scale + offset; }

    Integer scale;
    Integer offset;
    Polynomial form;
};

class Symbols {
public:
    Symbol new_atom();
    Symbol product(Symbol a, Symbol b);
    // Of one or more atoms, in rising order.
    Symbol product_of(const std::vector<Symbol>& atoms);
    Polynomial multiply(const Polynomial& a, const Polynomial& b);
    // For polynomials whose atoms are all 0 or 1, so that each is its own square.
    Polynomial multiply_bits(const Polynomial& a, const Polynomial& b);
    // The product less one occurrence of the atom; nothing if it has none.
    std::optional<Symbol> without(Symbol product, Symbol atom);
    // The polynomial's multiples of the atom, each divided by it once.
    Polynomial cofactor(const Polynomial& polynomial, Symbol atom);

    // In rising order. An atom is its own only factor. Making a symbol invalidates the reference.
    const std::vector<Symbol>& factors(Symbol symbol) const { return factors_[symbol]; }
    std::size_t degree(Symbol symbol) const { return factors_[symbol].size(); }
    std::size_t degree(const Polynomial& polynomial) const;
    bool is_atom(Symbol symbol) const { return degree(symbol) == 1; }
    std::size_t size() const { return factors_.size(); }

private:
    std::vector<std::vector<Symbol>> factors_;
    std::map<std::vector<Symbol>, Symbol> products_;
};

} // namespace assay
