#include "integer/branch.hpp"

#include "integer/lattice.hpp"
#include "integer/products.hpp"

#include <algorithm>

namespace assay {
namespace {

// An atom with at most this span is worth trying value by value. Carries and wrap counts are such.
constexpr int narrow_span = 8;

// The pieces are quantity <= below and quantity >= above, and no integer solution lies between them.
struct Cut {
    Polynomial quantity;
    Integer below;
    Integer above;

    static Cut after(Polynomial quantity, const Integer& value) { return {std::move(quantity), value, value + 1}; }
};

using Product = Relaxation::Product;

bool is_exact(const Relaxation& relaxation, const Product& product) {
    const Fraction a = relaxation.value(product.factor);
    const Fraction b = relaxation.value(product.rest);
    return relaxation.value(product.column) == Fraction{a.numerator * b.numerator, a.denominator * b.denominator};
}

std::optional<Cut> cut_narrow_atom(const Relaxation& relaxation) {
    for (const Symbol column : relaxation.columns()) {
        if (relaxation.range(column).span() > narrow_span || relaxation.value(column).is_integer()) continue;
        return Cut::after(Polynomial::of(column), relaxation.value(column).floor());
    }
    return std::nullopt;
}

// Where a product is wrong, the lemmas need a factor's sign or its exact value.
std::optional<Cut> cut_factor(const Relaxation& relaxation, const std::vector<Product>& products) {
    for (const Product& product : products) {
        const Interval& range = relaxation.range(product.factor);
        const bool has_either_sign = range.low.sign() < 0 && range.high.sign() > 0;
        if (range.is_point() || (!has_either_sign && range.span() > narrow_span)) continue;
        if (is_exact(relaxation, product)) continue;
        return Cut::after(Polynomial::of(product.factor), has_either_sign ? -1 : (range.low + range.high) >> 1);
    }
    return std::nullopt;
}

// Where x * z and y * z are not in the order of x and y, the lemmas need that order as a premise.
std::optional<Cut> cut_order(const Relaxation& relaxation, const std::vector<Product>& products) {
    for (const Product& a : products) {
        const Interval& shared = relaxation.range(a.factor);
        if (shared.low.sign() < 0 && shared.high.sign() > 0) continue;
        const bool is_negative = shared.low.sign() < 0;
        for (const Product& b : products) {
            if (b.factor != a.factor || b.column == a.column) continue;
            if (relaxation.value(a.rest) > relaxation.value(b.rest)) continue;
            const auto order = relaxation.value(a.column) <=> relaxation.value(b.column);
            if (is_negative ? order >= 0 : order <= 0) continue;
            return Cut::after(Polynomial::of(a.rest) - Polynomial::of(b.rest), 0);
        }
    }
    return std::nullopt;
}

// The multiples of each atom that a constraint holds, and the differences of two multiples, as atom * cofactor.
std::vector<std::pair<Symbol, Polynomial>> cofactors_of(const Relaxation& relaxation,
                                                        const std::vector<Product>& products) {
    std::vector<std::pair<Symbol, Polynomial>> cofactors;
    for (const auto& premise : relaxation.premises()) {
        std::map<Symbol, std::vector<Summand>> by_factor;
        for (const Product& product : products) {
            if (const Integer* coefficient = premise.form.coefficient_of(product.column))
                by_factor[product.factor].push_back({product.rest, *coefficient});
        }
        for (auto& [factor, summands] : by_factor) {
            const Polynomial cofactor = Polynomial::collect(std::move(summands), 0);
            if (!cofactor.is_constant()) cofactors.emplace_back(factor, NormalForm(cofactor).form);
        }
    }
    for (const Product& a : products) {
        for (const Product& b : products) {
            if (a.factor == b.factor && a.rest < b.rest)
                cofactors.emplace_back(a.factor, Polynomial::of(a.rest) - Polynomial::of(b.rest));
        }
    }
    return cofactors;
}

// y * c is a whole multiple of y. Where the solution puts it between two small multiples, cutting c there lets the
// lemmas see that.
std::optional<Cut> cut_multiple(const Relaxation& relaxation, const std::vector<Product>& products) {
    std::optional<Cut> best;
    for (auto& [factor, cofactor] : cofactors_of(relaxation, products)) {
        const Fraction size = relaxation.value(factor);
        if (relaxation.range(factor).low.sign() < 0 || size.numerator.is_zero()) continue;
        const Fraction product = relaxation.value(relaxation.symbols().multiply(Polynomial::of(factor), cofactor));
        const Fraction multiple{product.numerator * size.denominator, product.denominator * size.numerator};
        if (multiple.is_integer() || abs(multiple.floor()) >= (best ? abs(best->below) : narrow_span)) continue;
        best = Cut::after(std::move(cofactor), multiple.floor());
    }
    return best;
}

std::optional<Cut> cut_fraction(const Relaxation& relaxation, std::vector<Polynomial>& directions) {
    const std::optional<Symbol> fractional = relaxation.fractional_column();
    if (!fractional) return std::nullopt;
    const auto is_fractional = [&](const Polynomial& direction) { return !relaxation.value(direction).is_integer(); };
    if (directions.size() <= few_dimensions || std::ranges::none_of(directions, is_fractional))
        directions = thin_directions(relaxation, *fractional);
    const Polynomial& direction = *std::ranges::find_if(directions, is_fractional);
    return Cut::after(direction, relaxation.value(direction).floor());
}

std::optional<Cut> choose_cut(const Relaxation& relaxation, std::vector<Polynomial>& directions) {
    if (const Polynomial* nonzero = relaxation.wrongly_zero()) return Cut{*nonzero, -1, 1};
    if (std::optional<Cut> cut = cut_narrow_atom(relaxation)) return cut;
    const std::vector<Product> products = relaxation.products();
    if (std::optional<Cut> cut = cut_factor(relaxation, products)) return cut;
    if (std::optional<Cut> cut = cut_multiple(relaxation, products)) return cut;
    if (std::optional<Cut> cut = cut_fraction(relaxation, directions)) return cut;
    return cut_order(relaxation, products);
}

bool refute(Relaxation relaxation, std::vector<Polynomial> directions, unsigned& cuts_left, const Deadline& patience) {
    if (!solve_with_products(relaxation, Growth::none)) return true;
    if (cuts_left == 0 || patience.has_passed()) return false;
    --cuts_left;
    const std::optional<Cut> cut = choose_cut(relaxation, directions);
    if (!cut) return false;
    Relaxation lower = relaxation;
    lower.require_at_most(cut->quantity, cut->below);
    if (!refute(std::move(lower), directions, cuts_left, patience)) return false;
    relaxation.require_at_least(cut->quantity, cut->above);
    return refute(std::move(relaxation), std::move(directions), cuts_left, patience);
}

} // namespace

bool refute_by_branching(const Relaxation& relaxation, unsigned most_cuts) {
    const Deadline& deadline = relaxation.deadline();
    return refute(relaxation, {}, most_cuts, deadline.within(deadline.seconds_left() / 3));
}

} // namespace assay
