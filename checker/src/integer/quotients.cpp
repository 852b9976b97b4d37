#include "integer/quotients.hpp"

#include <algorithm>

namespace assay {
namespace {

Interval quotient_range(const Interval& dividend, const Interval& divisor) {
    return hull(floor_div(dividend, divisor.low), floor_div(dividend, divisor.high));
}

// The greatest multiple of the divisor, coefficient by coefficient, that fits in the polynomial.
Polynomial whole_part(const Polynomial& dividend, const Integer& divisor) {
    std::vector<Summand> summands = dividend.summands;
    for (auto& [symbol, coefficient] : summands)
        coefficient = floor_div(abs(coefficient), divisor) * coefficient.sign();
    return Polynomial::collect(std::move(summands), floor_div(dividend.constant, divisor));
}

} // namespace

Quantity Quotients::divide(const Quantity& dividend, const Integer& divisor) {
    const Quantity known = facts_.refine(dividend);
    facts_.remember(known);
    const Quantity quotient = facts_.refine({normalise(known, divisor), floor_div(known.range, divisor)});
    facts_.remember(quotient);
    return quotient;
}

Polynomial Quotients::normalise(const Quantity& unrefined, const Integer& divisor) {
    const Quantity dividend = facts_.refine(unrefined);
    if (divisor == 1 || dividend.polynomial.is_constant()) return dividend.polynomial.divided_by(divisor);
    // one_quotient: every value in the dividend's range gives the same one.
    if (const Interval range = floor_div(dividend.range, divisor); range.is_point())
        return Polynomial::number(range.low);
    if (std::optional<Polynomial> quotient = read_as_reciprocal(dividend, divisor)) return std::move(*quotient);
    // whole_multiples: floor((d*a + b) / d) = a + floor(b / d).
    if (const Polynomial whole = whole_part(dividend.polynomial, divisor); whole != Polynomial{}) {
        const Quantity rest{combine(dividend.polynomial, 1, whole, -divisor),
                            dividend.range - facts_.range_of(whole) * divisor};
        return whole + normalise(rest, divisor);
    }
    // common_factor: floor((g*a + k) / (g*d)) = floor((a + floor(k / g)) / d).
    if (const Integer common = dividend.polynomial.content(divisor); common != 1) {
        return normalise({dividend.polynomial.divided_by(common), floor_div(dividend.range, common)},
                         floor_div(divisor, common));
    }
    if (std::optional<Polynomial> quotient = flatten(dividend, divisor)) return std::move(*quotient);
    return atom_for(dividend, Quantity::number(divisor));
}

// reciprocal: floor(m*x / c) = floor(p*x / q) for 0 <= x <= h, when e = m*q - p*c has 0 <= e and e*h < c.
// Then m*x/c exceeds p*x/q by less than 1/q, which cannot reach the next integer.
std::optional<Polynomial> Quotients::read_as_reciprocal(const Quantity& dividend, const Integer& divisor) {
    if (!divisor.is_power_of_two() || dividend.range.low.sign() < 0) return std::nullopt;
    const Integer multiplier = dividend.polynomial.content(abs(dividend.polynomial.constant));
    const Quantity x{dividend.polynomial.divided_by(multiplier), unscale(dividend.range, multiplier)};
    // The fraction that the programmer meant is a convergent of m / c, and is followed by a large partial quotient.
    constexpr int least_partial_quotient = 16;
    std::optional<Fraction> best;
    Integer best_partial = least_partial_quotient;
    Fraction older{0, 1};
    Fraction convergent{1, 0};
    for (Integer a = multiplier, b = divisor; !b.is_zero();) {
        const Integer partial = floor_div(a, b);
        const Integer excess = multiplier * convergent.denominator - convergent.numerator * divisor;
        if (partial > best_partial && excess.sign() > 0 && excess * x.range.high < divisor) {
            best = convergent;
            best_partial = partial;
        }
        older = std::exchange(convergent, {partial * convergent.numerator + older.numerator,
                                           partial * convergent.denominator + older.denominator});
        a = std::exchange(b, a - partial * b);
    }
    if (!best) return std::nullopt;
    return normalise(x * best->numerator, best->denominator);
}

// nested_floor: floor((floor(a / c) + b) / d) = floor((a + c*b) / (c*d)).
std::optional<Polynomial> Quotients::flatten(const Quantity& dividend, const Integer& divisor) {
    const auto& summands = dividend.polynomial.summands;
    const auto is_quotient = [this](const Summand& summand) {
        return summand.coefficient == 1 && by_constant_.contains(summand.symbol);
    };
    // With several to choose from there is no normal form, and the constants would grow with each one.
    if (std::ranges::count_if(summands, is_quotient) != 1) return std::nullopt;
    const Symbol inner = std::ranges::find_if(summands, is_quotient)->symbol;
    const Division division = by_constant_.at(inner);
    const Integer& scale = division.divisor.constant;
    const Polynomial joined = combine(division.dividend, 1, dividend.polynomial - Polynomial::of(inner), scale);
    Polynomial quotient = normalise({joined, dividend.range * scale + Interval{0, scale - 1}}, divisor * scale);
    // Code goes on to use this remainder, which the new atom's own facts do not name.
    facts_.remember({combine(dividend.polynomial, 1, quotient, -divisor), {0, divisor - 1}});
    return quotient;
}

Polynomial Quotients::atom_for(const Quantity& dividend, const Quantity& divisor) {
    const Division division{dividend.polynomial, divisor.polynomial};
    if (const auto found = atoms_.find(division); found != atoms_.end()) return Polynomial::of(found->second);
    const Quantity atom = facts_.new_atom(quotient_range(dividend.range, divisor.range));
    const Symbol symbol = atom.polynomial.summands.front().symbol;
    atoms_.emplace(division, symbol);
    const Polynomial rest = dividend.polynomial - facts_.symbols().multiply(atom.polynomial, divisor.polynomial);
    facts_.define(atom, {rest, {0, divisor.range.high - 1}});
    if (divisor.polynomial.is_constant()) {
        by_constant_.emplace(symbol, division);
    } else {
        const Polynomial room = divisor.polynomial - rest;
        facts_.define(atom, {room, {1, facts_.range_of(room).high}});
    }
    return atom.polynomial;
}

Quantity Quotients::divide(const Quantity& dividend, const Quantity& divisor) {
    if (divisor.polynomial.is_constant()) return divide(dividend, divisor.polynomial.constant);
    facts_.remember(dividend);
    facts_.remember(divisor);
    const Quantity named = facts_.name(divisor);
    const auto [atom, scale] = named.polynomial.summands.front();
    // whole_multiples, for a divisor that is scale * atom.
    std::vector<Summand> multiples;
    Integer constant;
    for (const auto& [symbol, coefficient] : dividend.polynomial.summands) {
        if (!floor_mod(coefficient, scale).is_zero()) continue;
        if (symbol == atom) constant = floor_div(coefficient, scale);
        if (const auto rest = facts_.symbols().without(symbol, atom)) {
            multiples.push_back({*rest, floor_div(coefficient, scale)});
        }
    }
    Polynomial quotient = Polynomial::collect(std::move(multiples), constant);
    const Polynomial rest = dividend.polynomial - facts_.symbols().multiply(quotient, named.polynomial);
    if (rest != Polynomial{}) quotient = quotient + atom_for({rest, facts_.range_of(rest)}, named);
    const Quantity result = facts_.refine({quotient, quotient_range(dividend.range, divisor.range)});
    facts_.remember(result);
    return result;
}

Quantity Quotients::remainder(const Quantity& dividend, const Quantity& divisor) {
    const Quantity quotient = divide(dividend, divisor);
    const Quantity rest = dividend - facts_.multiply(quotient, divisor);
    const Quantity result = facts_.refine({rest.polynomial, intersect(rest.range, {0, divisor.range.high - 1})});
    facts_.remember(result);
    return result;
}

Quantity Quotients::low_bits(const Quantity& value, unsigned width) {
    return remainder(value, Quantity::number(Integer::power_of_two(width)));
}

} // namespace assay
