#include "integer/dive.hpp"

#include "integer/lattice.hpp"
#include "integer/products.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr unsigned most_dead_ends = 40;

Polynomial substitute(Symbols& symbols, const Polynomial& polynomial, const Point& fixed) {
    std::vector<Summand> summands;
    Integer constant = polynomial.constant;
    for (auto [symbol, coefficient] : polynomial.summands) {
        std::vector<Symbol> free;
        for (const Symbol atom : symbols.factors(symbol)) {
            if (const auto found = fixed.find(atom); found != fixed.end()) {
                coefficient *= found->second;
            } else {
                free.push_back(atom);
            }
        }
        if (free.empty()) {
            constant += coefficient;
        } else {
            summands.push_back({symbols.product_of(free), coefficient});
        }
    }
    return Polynomial::collect(std::move(summands), constant);
}

// The same constraints on the atoms that are still free.
Relaxation with_fixed(const Relaxation& old, const Point& fixed) {
    Symbols& symbols = old.symbols();
    auto ranges = std::make_shared<std::map<Symbol, Interval>>();
    for (const Symbol column : old.columns()) ranges->emplace(column, old.range(column));
    const auto range_of = [ranges, &symbols](Symbol symbol) {
        Interval range = Interval::point(1);
        for (const Symbol atom : symbols.factors(symbol)) range = range * ranges->at(atom);
        return range;
    };
    Relaxation fresh(symbols, range_of, old.deadline());
    for (const auto& premise : old.premises())
        fresh.require(substitute(symbols, premise.form, fixed), old.range(premise));
    for (const Polynomial& nonzero : old.nonzero()) fresh.require_nonzero(substitute(symbols, nonzero, fixed));
    return fresh;
}

// Either the atom with the fewest values, or mostly the one that is in most products: fixing those leaves the most
// freedom.
std::optional<Symbol> choose_factor(const Relaxation& relaxation, bool narrowest_first, Random& random) {
    std::vector<Symbol> factors;
    for (const Symbol column : relaxation.columns()) {
        const std::vector<Symbol>& atoms = relaxation.symbols().factors(column);
        if (atoms.size() > 1) factors.insert(factors.end(), atoms.begin(), atoms.end());
    }
    if (factors.empty()) return std::nullopt;
    if (narrowest_first)
        return std::ranges::min(factors, {}, [&](Symbol atom) { return relaxation.range(atom).span(); });
    return random.pick(factors);
}

Integer choose_value(const Interval& range, Random& random) {
    const Integer distance = random.within({0, range.span() >> random.below(range.span().bit_length() + 1)});
    switch (random.below(8)) {
    case 0:
    case 1: return range.low;
    case 2: return range.high;
    case 3: return range.high - distance;
    case 4: return random.within(range);
    case 5: return std::clamp(Integer::power_of_two(distance.bit_length()), range.low, range.high);
    default: return range.low + distance;
    }
}

// Fixes the directions in turn, each from a point in its range outwards.
bool enumerate(Relaxation& relaxation, std::vector<Polynomial> directions, Random& random, unsigned& dead_ends) {
    if (!relaxation.solve()) return false;
    const auto fractional =
        std::ranges::find_if(directions, [&](const Polynomial& each) { return !relaxation.value(each).is_integer(); });
    if (fractional == directions.end()) return true;
    if (directions.size() <= few_dimensions)
        directions = thin_directions(relaxation, fractional->summands.front().symbol);
    auto next = directions.begin();
    Interval range = relaxation.tighten(*next);
    while (range.is_point() && relaxation.solve() && next + 1 != directions.end()) range = relaxation.tighten(*++next);
    if (range.low >= range.high) return relaxation.solve();
    const Integer quarter = range.span() >> 2;
    const Integer start = random.within({range.low + quarter, range.high - quarter});
    for (int step = 0; step <= range.span() * 2 && dead_ends < most_dead_ends; ++step) {
        const Integer value = start + (step % 2 == 1 ? (step + 1) / 2 : -step / 2);
        if (!range.contains(value)) continue;
        Relaxation attempt = relaxation;
        attempt.require(*next, Interval::point(value));
        if (enumerate(attempt, directions, random, dead_ends)) {
            relaxation = std::move(attempt);
            return true;
        }
        ++dead_ends;
    }
    return false;
}

bool avoid_zeros(Relaxation& relaxation, Random& random) {
    while (const Polynomial* zero = relaxation.wrongly_zero()) {
        const Polynomial signed_form = *zero * (random.one_in(2) ? 1 : -1);
        Relaxation other = relaxation;
        other.require_at_most(signed_form, -1);
        relaxation.require_at_least(signed_form, 1);
        if (!relaxation.solve()) relaxation = std::move(other);
        if (!relaxation.solve()) return false;
    }
    return true;
}

} // namespace

Point rounded_solution(const Relaxation& relaxation) {
    Point point;
    for (const Symbol column : relaxation.columns()) {
        if (relaxation.symbols().is_atom(column)) point.emplace(column, relaxation.value(column).floor());
    }
    return point;
}

Point dive(const Relaxation& start, Random& random) {
    Relaxation relaxation = start;
    Point point;
    std::vector<Integer> fixed;
    unsigned dead_ends = 0;
    int narrow_steps = int(random.below(4));
    while (solve_with_products(relaxation, Growth::none) && avoid_zeros(relaxation, random)) {
        for (auto& [atom, value] : rounded_solution(relaxation)) point[atom] = std::move(value);
        if (const std::optional<Symbol> factor = choose_factor(relaxation, narrow_steps-- > 0, random)) {
            const Interval range = relaxation.tighten(Polynomial::of(*factor));
            if (range.is_empty()) break;
            point[*factor] = choose_value(range, random);
            // Faults often need a division to be exact, or nearly so.
            if (const Integer step = fixed.empty() ? 0 : abs(random.pick(fixed)); step > 1 && random.one_in(3)) {
                const Integer multiple = ceil_div(point[*factor], step) * step - (random.one_in(4) ? 1 : 0);
                if (range.contains(multiple)) point[*factor] = multiple;
            }
            fixed.push_back(point[*factor]);
            relaxation = with_fixed(relaxation, {{*factor, point[*factor]}});
        } else if (const std::optional<Symbol> fractional = relaxation.fractional_column()) {
            if (!enumerate(relaxation, thin_directions(relaxation, *fractional), random, dead_ends)) break;
        } else {
            break;
        }
    }
    return point;
}

} // namespace assay
