#include "integer/products.hpp"

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr unsigned most_rounds = 60;
constexpr unsigned heavy_bits = 40;
constexpr std::size_t highest_new_degree = 3;
constexpr std::size_t most_new_monomials = 40;

using Premise = Relaxation::Premise;

// Two premises, by index, whose product has no monomial that the relaxation lacks.
struct Pair {
    std::size_t first;
    std::size_t second;
    Polynomial product;
};

// For each symbol, those whose product with it is a column.
std::map<Symbol, std::set<Symbol>> find_partners(const Relaxation& relaxation) {
    std::map<Symbol, std::set<Symbol>> partners;
    for (const auto [column, factor, rest] : relaxation.products()) {
        partners[factor].insert(rest);
        partners[rest].insert(factor);
    }
    return partners;
}

std::vector<Pair> find_pairs(const Relaxation& relaxation) {
    const auto partners = find_partners(relaxation);
    const std::vector<Premise>& premises = relaxation.premises();
    std::map<Symbol, std::vector<std::size_t>> starting_with;
    for (std::size_t index = 0; index < premises.size(); ++index) {
        const auto& summands = premises[index].form.summands;
        if (std::ranges::all_of(summands, [&](const Summand& each) { return partners.contains(each.symbol); })) {
            starting_with[summands.front().symbol].push_back(index);
        }
    }
    const auto multiplies = [&](const Polynomial& a, const Polynomial& b) {
        return std::ranges::all_of(a.summands, [&](const Summand& left) {
            const std::set<Symbol>& allowed = partners.at(left.symbol);
            return std::ranges::all_of(b.summands,
                                       [&](const Summand& right) { return allowed.contains(right.symbol); });
        });
    };
    std::vector<Pair> pairs;
    for (const auto& [symbol, firsts] : starting_with) {
        for (const Symbol partner : partners.at(symbol)) {
            const auto seconds = starting_with.find(partner);
            if (seconds == starting_with.end()) continue;
            for (const std::size_t first : firsts) {
                for (const std::size_t second : seconds->second) {
                    if (first > second || !multiplies(premises[first].form, premises[second].form)) continue;
                    pairs.push_back(
                        {first, second, relaxation.symbols().multiply(premises[first].form, premises[second].form)});
                }
            }
        }
    }
    return pairs;
}

// The statement sign * (form - bound) >= 0.
struct Side {
    int sign;
    Integer bound;
};

// A side of a constraint that merely repeats its symbols' bounds gives no lemma that those do not.
std::vector<Side> sides_of(const Relaxation& relaxation, const Premise& premise) {
    const Interval& range = relaxation.range(premise);
    const bool wants_both = premise.form.size() == 1 || range.is_point();
    std::vector<Side> sides;
    if (wants_both || range.low != premise.obvious.low) sides.push_back({1, range.low});
    if (wants_both || range.high != premise.obvious.high) sides.push_back({-1, range.high});
    return sides;
}

struct Lemma {
    Polynomial at_least_zero;
    bool is_equality;
};

std::optional<Lemma> violated_lemma(const Relaxation& relaxation, const Pair& pair) {
    const Premise& u = relaxation.premises()[pair.first];
    const Premise& v = relaxation.premises()[pair.second];
    const Fraction u_value = relaxation.value(u.form);
    const Fraction v_value = relaxation.value(v.form);
    const Fraction product_value = relaxation.value(pair.product);
    // All three over one denominator.
    const Integer one = u_value.denominator * v_value.denominator * product_value.denominator;
    const Integer scaled_u = u_value.numerator * v_value.denominator * product_value.denominator;
    const Integer scaled_v = v_value.numerator * u_value.denominator * product_value.denominator;
    const Integer scaled_product = product_value.numerator * u_value.denominator * v_value.denominator;
    if (scaled_product * one == scaled_u * scaled_v) return std::nullopt;
    std::optional<Lemma> worst;
    Integer worst_value;
    for (const auto& [u_sign, u_bound] : sides_of(relaxation, u)) {
        for (const auto& [v_sign, v_bound] : sides_of(relaxation, v)) {
            const int sign = u_sign * v_sign;
            const Integer value = (scaled_product - v_bound * scaled_u - u_bound * (scaled_v - v_bound * one)) * sign;
            if (value >= worst_value) continue;
            worst_value = value;
            const Polynomial lemma = pair.product - combine(u.form, v_bound, v.form, u_bound) + u_bound * v_bound;
            worst = {lemma * sign, relaxation.range(u).is_point() || relaxation.range(v).is_point()};
        }
    }
    return worst;
}

bool saturate(Relaxation& relaxation) {
    if (!relaxation.solve()) return false;
    const std::vector<Pair> pairs = find_pairs(relaxation);
    for (unsigned round = 0; round < most_rounds; ++round) {
        relaxation.deadline().enforce();
        std::vector<Lemma> lemmas;
        for (const Pair& pair : pairs) {
            if (std::optional<Lemma> lemma = violated_lemma(relaxation, pair)) lemmas.push_back(std::move(*lemma));
        }
        if (lemmas.empty()) break;
        // Lemmas with small numbers are cheap to pivot on, and mostly enough.
        const auto is_heavy = [](const Lemma& lemma) {
            const auto& summands = lemma.at_least_zero.summands;
            return std::ranges::any_of(summands,
                                       [](const Summand& each) { return each.coefficient.bit_length() > heavy_bits; });
        };
        if (!std::ranges::all_of(lemmas, is_heavy)) std::erase_if(lemmas, is_heavy);
        if (std::ranges::any_of(lemmas, &Lemma::is_equality)) std::erase_if(lemmas, std::not_fn(&Lemma::is_equality));
        for (const Lemma& lemma : lemmas) relaxation.add_lemma(lemma.at_least_zero, lemma.is_equality);
        if (!relaxation.solve()) return false;
    }
    return true;
}

// Where only some of a constraint's symbols are multiplied by an atom, bounds those by the ranges of the others:
// any few shares sum to at most the whole. Gives whether that made a new premise.
bool project(Relaxation& relaxation) {
    const std::size_t count = relaxation.premises().size();
    for (const auto& [multiplier, present] : find_partners(relaxation)) {
        for (std::size_t index = 0; index < count && present.size() > 1; ++index) {
            const Premise& premise = relaxation.premises()[index];
            if (premise.form.size() < 3) continue;
            Polynomial kept;
            Interval range = relaxation.range(premise);
            for (const Summand& summand : premise.form.summands) {
                if (present.contains(summand.symbol)) {
                    kept.summands.push_back(summand);
                } else {
                    range = range - relaxation.range(summand.symbol) * summand.coefficient;
                }
            }
            if (kept.size() > 1 && kept.size() < premise.form.size()) relaxation.require(kept, range);
        }
    }
    return relaxation.premises().size() != count;
}

// Makes the monomials that most constraints lack for being multiplied by an atom. Gives whether there were any.
bool grow(Relaxation& relaxation, Growth growth) {
    Symbols& symbols = relaxation.symbols();
    const auto partners = find_partners(relaxation);
    const bool is_generous = growth == Growth::generous;
    std::map<Symbol, unsigned> votes;
    for (const Premise& premise : relaxation.premises()) {
        if (premise.form.size() == 1 || symbols.degree(premise.form) >= highest_new_degree) continue;
        const bool is_equality = relaxation.range(premise).is_point();
        const std::size_t most_missing = (is_equality ? 2 : 1) + (is_generous ? 1 : 0);
        for (const auto& [multiplier, present] : partners) {
            if (!symbols.is_atom(multiplier)) continue;
            std::vector<Symbol> missing;
            for (const Summand& summand : premise.form.summands) {
                if (!present.contains(summand.symbol)) missing.push_back(summand.symbol);
            }
            if (missing.size() > most_missing || (missing.size() == premise.form.size() && !is_generous)) continue;
            const unsigned weight = missing.size() == premise.form.size() ? 1 : is_equality ? 8 : 4;
            for (const Symbol symbol : missing) votes[symbols.product(symbol, multiplier)] += weight;
        }
    }
    std::vector<std::pair<Symbol, unsigned>> ranked(votes.begin(), votes.end());
    std::erase_if(ranked, [&](const auto& entry) { return entry.second < 8 && !is_generous; });
    std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair{-int(entry.second), entry.first}; });
    if (ranked.size() > most_new_monomials) ranked.resize(most_new_monomials);
    for (const auto& entry : ranked) relaxation.add_symbol(entry.first);
    return !ranked.empty();
}

} // namespace

bool solve_with_products(Relaxation& relaxation, Growth growth) {
    if (!relaxation.solve()) return false;
    if (growth != Growth::none) grow(relaxation, Growth::modest);
    if (!saturate(relaxation)) return false;
    if (growth != Growth::none && project(relaxation) && !saturate(relaxation)) return false;
    return growth != Growth::generous || !grow(relaxation, growth) || saturate(relaxation);
}

} // namespace assay
