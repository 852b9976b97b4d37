#include "integer/polynomial.hpp"

#include "support/hash.hpp"

#include <algorithm>

namespace assay {

Polynomial Polynomial::collect(std::vector<Summand> summands, const Integer& constant) {
    std::ranges::sort(summands, {}, &Summand::symbol);
    auto end = summands.begin();
    for (auto next = summands.begin(); next != summands.end();) {
        Summand sum = std::move(*next++);
        for (; next != summands.end() && next->symbol == sum.symbol; ++next) sum.coefficient += next->coefficient;
        if (!sum.coefficient.is_zero()) *end++ = std::move(sum);
    }
    summands.erase(end, summands.end());
    return {std::move(summands), constant};
}

const Integer* Polynomial::coefficient_of(Symbol symbol) const {
    const auto found = std::ranges::lower_bound(summands, symbol, {}, &Summand::symbol);
    return found != summands.end() && found->symbol == symbol ? &found->coefficient : nullptr;
}

Integer Polynomial::content(Integer seed) const {
    // A unit is common, and quicker to find than any divisor.
    if (std::ranges::any_of(summands,
                            [](const Summand& each) { return each.coefficient == 1 || each.coefficient == -1; }))
        return 1;
    for (const Summand& summand : summands) {
        if (seed == 1) break;
        seed = gcd(seed, summand.coefficient);
    }
    return seed;
}

Polynomial Polynomial::divided_by(const Integer& divisor) const {
    Polynomial result = *this;
    if (divisor == 1) return result;
    for (Summand& summand : result.summands) summand.coefficient = floor_div(summand.coefficient, divisor);
    result.constant = floor_div(constant, divisor);
    return result;
}

std::size_t Polynomial::hash() const {
    std::size_t hash = constant.low_word();
    for (const Summand& summand : summands) hash = mix_hash(mix_hash(hash, summand.symbol), summand.coefficient.hash());
    return hash;
}

Polynomial combine(const Polynomial& a, const Integer& a_factor, const Polynomial& b, const Integer& b_factor) {
    Polynomial result = Polynomial::number(a.constant * a_factor + b.constant * b_factor);
    result.summands.reserve(a.size() + b.size());
    auto left = a.summands.begin();
    auto right = b.summands.begin();
    while (left != a.summands.end() || right != b.summands.end()) {
        const bool takes_left =
            left != a.summands.end() && (right == b.summands.end() || left->symbol <= right->symbol);
        const Symbol symbol = takes_left ? left->symbol : right->symbol;
        Integer coefficient = takes_left ? left++->coefficient * a_factor : right++->coefficient * b_factor;
        if (takes_left && right != b.summands.end() && right->symbol == symbol) {
            coefficient += right++->coefficient * b_factor;
        }
        if (!coefficient.is_zero()) result.summands.push_back({symbol, std::move(coefficient)});
    }
    return result;
}

NormalForm::NormalForm(const Polynomial& polynomial) : scale(polynomial.content()), offset(polynomial.constant) {
    if (polynomial.summands.front().coefficient.sign() < 0) scale = -scale;
    form = polynomial.divided_by(scale);
    form.constant = 0;
}

Symbol Symbols::new_atom() {
    const auto atom = Symbol(factors_.size());
    factors_.push_back({atom});
    return atom;
}

Symbol Symbols::product(Symbol a, Symbol b) {
    std::vector<Symbol> atoms(degree(a) + degree(b));
    std::ranges::merge(factors(a), factors(b), atoms.begin());
    return product_of(atoms);
}

Symbol Symbols::product_of(const std::vector<Symbol>& atoms) {
    if (atoms.size() == 1) return atoms.front();
    const auto [entry, is_new] = products_.try_emplace(atoms, Symbol(factors_.size()));
    if (is_new) factors_.push_back(atoms);
    return entry->second;
}

Polynomial Symbols::multiply(const Polynomial& a, const Polynomial& b) {
    std::vector<Summand> summands = combine(a, b.constant, b, a.constant).summands;
    for (const Summand& left : a.summands) {
        for (const Summand& right : b.summands) {
            summands.push_back({product(left.symbol, right.symbol), left.coefficient * right.coefficient});
        }
    }
    return Polynomial::collect(std::move(summands), a.constant * b.constant);
}

Polynomial Symbols::multiply_bits(const Polynomial& a, const Polynomial& b) {
    Polynomial result = multiply(a, b);
    for (Summand& summand : result.summands) {
        std::vector<Symbol> atoms = factors(summand.symbol);
        atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
        summand.symbol = product_of(atoms);
    }
    return Polynomial::collect(std::move(result.summands), result.constant);
}

std::optional<Symbol> Symbols::without(Symbol product, Symbol atom) {
    if (const std::vector<Symbol>& pair = factors(product); pair.size() <= 2) {
        if (pair.size() == 1 || (pair[0] != atom && pair[1] != atom)) return std::nullopt;
        return pair[pair[0] == atom ? 1 : 0];
    }
    std::vector<Symbol> atoms = factors(product);
    const auto found = std::ranges::find(atoms, atom);
    if (found == atoms.end()) return std::nullopt;
    atoms.erase(found);
    return product_of(atoms);
}

std::size_t Symbols::degree(const Polynomial& polynomial) const {
    std::size_t highest = 0;
    for (const Summand& summand : polynomial.summands) highest = std::max(highest, degree(summand.symbol));
    return highest;
}

Polynomial Symbols::cofactor(const Polynomial& polynomial, Symbol atom) {
    std::vector<Summand> summands;
    Integer constant;
    for (const auto& [symbol, coefficient] : polynomial.summands) {
        if (symbol == atom) constant = coefficient;
        if (const std::optional<Symbol> rest = without(symbol, atom)) summands.push_back({*rest, coefficient});
    }
    return Polynomial::collect(std::move(summands), constant);
}

} // namespace assay
