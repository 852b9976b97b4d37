#include "integer/proportions.hpp"

#include <algorithm>

namespace assay {
namespace {

// Each new proportion is compared with this many earlier ones of the same ratio.
constexpr int most_comparisons = 8;

} // namespace

Interval Proportions::range_of(const Polynomial& polynomial) {
    return intersect(facts_.range_of(polynomial), facts_.range_of(facts_.expand_names(polynomial)));
}

bool Proportions::is_below(const Polynomial& value, const Polynomial& limit) {
    return is_natural(value) && is_natural(limit - value + -1);
}

// The ways to write the dividend as amount * part + bias, with all that the rules ask of those.
std::vector<Proportions::Proportion> Proportions::readings(const Polynomial& quotient, const Polynomial& dividend,
                                                           const Polynomial& divisor) {
    Symbols& symbols = facts_.symbols();
    Polynomial products{dividend.summands, 0};
    std::erase_if(products.summands, [&](const Summand& each) { return symbols.is_atom(each.symbol); });
    std::vector<Proportion> found;
    if (products.is_constant()) return found;
    for (const Symbol pivot : std::vector(symbols.factors(products.summands.front().symbol))) {
        Polynomial amount = NormalForm(symbols.cofactor(products, pivot)).form;
        if (!is_natural(amount)) amount = amount * -1;
        // The part is what multiplies the amount's first summand. If that is a wrong guess, the bias shows it.
        const auto [lead, scale] = amount.summands.front();
        Polynomial part = products;
        for (const Symbol atom : std::vector(symbols.factors(lead))) part = symbols.cofactor(part, atom);
        if (part.content(abs(scale)) != abs(scale)) continue;
        part = part.divided_by(abs(scale)) * scale.sign();
        if (!is_natural(amount) || !is_natural(part) || !is_natural(divisor - part)) continue;
        const Polynomial bias = dividend - symbols.multiply(amount, part);
        if (is_below(bias, divisor))
            found.push_back({amount, facts_.expand_names(part), facts_.expand_names(bias), divisor, quotient});
    }
    return found;
}

// 0 <= slice <= whole.
void Proportions::define_slice(const Quantity& atom, const Polynomial& slice, const Polynomial& whole) {
    const Interval range{0, range_of(whole).high};
    facts_.define(atom, {slice, range});
    facts_.define(atom, {whole - slice, range});
}

void Proportions::describe(const Quantity& atom, const Polynomial& dividend, const Polynomial& divisor) {
    bound(atom.polynomial, dividend, divisor);
    for (Proportion& next : readings(atom.polynomial, dividend, divisor)) {
        // slice: 0 <= q <= y, since y*p + b < (y + 1)*d.
        define_slice(atom, next.quotient, next.amount);
        // rising: for y <= z, 0 <= q(z) - q(y) <= z - y, since each unit more adds from 0 to d to the dividend.
        const auto compare = [&](const Polynomial& amount, const Polynomial& quotient) {
            for (const int sign : {1, -1}) {
                const Polynomial rise = (amount - next.amount) * sign;
                if (is_natural(rise)) define_slice(atom, (quotient - next.quotient) * sign, rise);
            }
        };
        int left = most_comparisons;
        for (auto earlier = described_.rbegin(); earlier != described_.rend() && left > 0; ++earlier) {
            if (earlier->divisor != divisor || earlier->part != next.part || earlier->bias != next.bias) continue;
            compare(earlier->amount, earlier->quotient);
            --left;
        }
        // whole: with g a common factor of p and d, q(d / g) = p / g. If d / g is max(s, 1) and p / g <= s, then
        // q(s) = p / g as well, since both are zero where s is.
        const Integer common = next.part.content(divisor.content(abs(next.part.constant)));
        const Polynomial part = next.part.divided_by(common);
        const Polynomial whole = facts_.expand_names(divisor.divided_by(common));
        const Polynomial unguarded = facts_.without_zero_flag(whole);
        compare(is_natural(unguarded - part) ? unguarded : whole, part);
        described_.push_back(std::move(next));
    }
}

void Proportions::bound(const Polynomial& quotient, const Polynomial& dividend, const Polynomial& divisor) {
    for (const Proportion& reading : readings(quotient, dividend, divisor))
        facts_.remember({quotient, {0, range_of(reading.amount).high}});
    // digit: 0 <= floor(k*x / d) < k for 0 <= x < d.
    const Integer base = dividend.content(abs(dividend.constant));
    if (base > 1 && is_below(dividend.divided_by(base), divisor)) facts_.remember({quotient, {0, base - 1}});
}

} // namespace assay
