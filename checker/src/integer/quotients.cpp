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
    if (std::optional<Polynomial> quotient = read_as_fixed_point(dividend, divisor)) return std::move(*quotient);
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
    // complement: floor(x / d) = m - floor((d*m - x + d - 1) / d). With m the last monomial or zero, this brings that
    // monomial's coefficient into (0, d/2], so that a ceiling and the floor of its negation have one atom.
    const auto& [last, coefficient] = dividend.polynomial.summands.back();
    if (!divisor.is_power_of_two() && (coefficient.sign() < 0 || coefficient * 2 > divisor)) {
        const Quantity whole = facts_.quantity(coefficient.sign() < 0 ? Polynomial{} : Polynomial::of(last));
        return whole.polynomial - normalise(whole * divisor - dividend + (divisor - 1), divisor);
    }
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

// fixed_point: with m = floor((c*p - k) / d) and k = 0 or 1, floor((y*(m + 1) + h) / c) = floor((c*y*p + h*d) / (c*d))
// for 0 <= y and y*d < g = gcd(c, h). Since m + 1 exceeds c*p/d by at most 1, the left fraction exceeds the right by at
// most y/c. The right one is a multiple of g/(c*d), so that cannot reach the next integer.
std::optional<Polynomial> Quotients::read_as_fixed_point(const Quantity& dividend, const Integer& divisor) {
    Symbols& symbols = facts_.symbols();
    if (by_unknown_.empty() || dividend.polynomial.summands.empty()) return std::nullopt;
    const Symbol last = dividend.polynomial.summands.back().symbol;
    for (const Symbol multiplier : std::vector(symbols.factors(last))) {
        const auto found = by_unknown_.find(multiplier);
        if (found == by_unknown_.end()) continue;
        const auto [scaled, d] = Division(found->second);
        const Polynomial whole = scaled + (scaled.constant == -1 ? 1 : 0);
        const Integer scale_of_m = whole.content(abs(whole.constant));
        // While a whole byte of m's scale is left, more limbs of the product are to come.
        if (!floor_mod(scale_of_m, divisor).is_zero() || floor_mod(scale_of_m, divisor * 256).is_zero()) continue;
        const Polynomial y = symbols.cofactor(dividend.polynomial, multiplier);
        const Polynomial h = dividend.polynomial - symbols.multiply(y, Polynomial::of(multiplier) + 1);
        if (!h.is_constant()) continue;
        const Integer common = gcd(divisor, abs(h.constant));
        const Quantity denominator = facts_.quantity(d);
        const Interval allowed{0, floor_div(common - 1, denominator.range.high)};
        if (!facts_.proves_within(facts_.quantity(y), allowed, deadline_)) continue;
        facts_.remember({y, allowed});
        const Quantity factor = facts_.quantity(y);
        const Integer scale = floor_div(divisor, common);
        const Quantity product = facts_.multiply(factor, facts_.quantity(whole.divided_by(divisor)));
        return divide(product * scale + denominator * floor_div(h.constant, common), denominator * scale).polynomial;
    }
    return std::nullopt;
}

// nested_floor: floor((floor(a / c) + b) / d) = floor((a + c*b) / (c*d)). Gives a + c*b, and c.
std::optional<std::pair<Quantity, Integer>> Quotients::unnest(const Quantity& dividend) const {
    const auto& summands = dividend.polynomial.summands;
    const auto is_quotient = [this](const Summand& summand) {
        return summand.coefficient == 1 && by_constant_.contains(summand.symbol);
    };
    // With several to choose from there is no normal form, and the constants would grow with each one.
    if (std::ranges::count_if(summands, is_quotient) != 1) return std::nullopt;
    const Symbol inner = std::ranges::find_if(summands, is_quotient)->symbol;
    const Division& division = by_constant_.at(inner);
    const Integer& scale = division.divisor.constant;
    const Polynomial joined = combine(division.dividend, 1, dividend.polynomial - Polynomial::of(inner), scale);
    return std::pair{Quantity{joined, dividend.range * scale + Interval{0, scale - 1}}, scale};
}

std::optional<Polynomial> Quotients::flatten(const Quantity& dividend, const Integer& divisor) {
    const auto joined = unnest(dividend);
    if (!joined) return std::nullopt;
    Polynomial quotient = normalise(joined->first, divisor * joined->second);
    // Code goes on to use this remainder, which the new atom's own facts do not name.
    facts_.remember({combine(dividend.polynomial, 1, quotient, -divisor), {0, divisor - 1}});
    return quotient;
}

// estimate: with m = floor(c*p / d) and e = floor((y*m + h) / c), f = c*(y*p - e*d) + h*d has 0 <= f < 2*c*d for
// 0 <= y < c. For f is y times the first remainder, which is below d, plus d times the second, which is below c.
void Quotients::describe_estimate(const Quantity& estimate, const Polynomial& dividend, const Integer& divisor) {
    Symbols& symbols = facts_.symbols();
    for (const Symbol ratio : std::vector(symbols.factors(dividend.summands.back().symbol))) {
        const auto found = by_unknown_.find(ratio);
        if (found == by_unknown_.end()) continue;
        const auto [scaled, d] = Division(found->second);
        if (scaled.content(abs(scaled.constant)) != divisor) continue;
        const Polynomial y = symbols.cofactor(dividend, ratio);
        const Polynomial h = dividend - symbols.multiply(y, Polynomial::of(ratio));
        if (!h.is_constant() || !facts_.proves_within(facts_.quantity(y), {0, divisor - 1}, deadline_)) continue;
        const Polynomial f =
            symbols.multiply(y, scaled) - symbols.multiply(estimate.polynomial, d) * divisor + d * h.constant;
        const Integer most = facts_.range_of(d).high * divisor * 2;
        facts_.define(estimate, {f, {0, most - 1}});
        facts_.define(estimate, {d * (divisor * 2) - f, {1, most}});
    }
}

Polynomial Quotients::atom_for(const Quantity& dividend, const Quantity& divisor) {
    const Division division{dividend.polynomial, divisor.polynomial};
    // A sum may have been given a name between two divisions of the same thing.
    const bool is_by_constant = divisor.polynomial.is_constant();
    const Division key{is_by_constant ? division.dividend : facts_.expand_names(division.dividend), division.divisor};
    if (const auto found = atoms_.find(key); found != atoms_.end()) return Polynomial::of(found->second);
    const Quantity atom = facts_.new_atom(quotient_range(dividend.range, divisor.range));
    const Symbol symbol = atom.polynomial.summands.front().symbol;
    atoms_.emplace(key, symbol);
    (is_by_constant ? by_constant_ : by_unknown_).emplace(symbol, division);
    const Polynomial rest = dividend.polynomial - facts_.symbols().multiply(atom.polynomial, divisor.polynomial);
    facts_.define(atom, {rest, {0, divisor.range.high - 1}});
    if (is_by_constant) {
        describe_estimate(atom, dividend.polynomial, divisor.polynomial.constant);
    } else {
        const Polynomial room = divisor.polynomial - rest;
        facts_.define(atom, {room, {1, facts_.range_of(room).high}});
        facts_.note_quotient(symbol);
        proportions_.describe(atom, dividend.polynomial, divisor.polynomial);
    }
    return atom.polynomial;
}

Quantity Quotients::divide(const Quantity& dividend, const Quantity& divisor) {
    if (divisor.polynomial.is_constant()) return divide(dividend, divisor.polynomial.constant);
    facts_.remember(dividend);
    facts_.remember(divisor);
    const Quantity named = facts_.name(divisor);
    const auto joined = unnest(dividend);
    const Polynomial quotient = joined ? normalise(joined->first, named * joined->second) : normalise(dividend, named);
    const Quantity result = facts_.refine({quotient, quotient_range(dividend.range, divisor.range)});
    facts_.remember(result);
    if (joined) {
        // Code goes on to use this remainder, which the atom's own facts do not name.
        const Polynomial rest = dividend.polynomial - facts_.symbols().multiply(quotient, named.polynomial);
        const Polynomial room = named.polynomial - rest;
        facts_.remember({rest, {0, named.range.high - 1}});
        facts_.remember({room, {1, named.range.high}});
    }
    return result;
}

// For a divisor that is scale * atom.
Polynomial Quotients::normalise(const Quantity& dividend, const Quantity& divisor) {
    const auto [atom, scale] = divisor.polynomial.summands.front();
    // whole_multiples.
    Polynomial whole = facts_.symbols().cofactor(dividend.polynomial, atom);
    std::erase_if(whole.summands, [&](const Summand& each) { return !floor_mod(each.coefficient, scale).is_zero(); });
    if (!floor_mod(whole.constant, scale).is_zero()) whole.constant = 0;
    whole = whole.divided_by(scale);
    const Polynomial rest = dividend.polynomial - facts_.symbols().multiply(whole, divisor.polynomial);
    // one_quotient.
    if (proportions_.is_below(rest, divisor.polynomial)) return whole;
    const Polynomial quotient = whole + atom_for({rest, facts_.range_of(rest)}, divisor);
    if (whole != Polynomial{}) proportions_.bound(quotient, dividend.polynomial, divisor.polynomial);
    return quotient;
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
