#include "integer/relaxation.hpp"

#include <algorithm>

namespace assay {

void Relaxation::add_symbol(Symbol symbol) {
    if (has(symbol)) return;
    // A product is tied to each of its atoms times the rest, so all of those need columns too.
    for (std::size_t index = 0; index < symbols_->degree(symbol); ++index) {
        if (const std::optional<Symbol> rest = symbols_->without(symbol, symbols_->factors(symbol)[index]))
            add_symbol(*rest);
    }
    const Interval range = range_of_(symbol);
    const Simplex::Variable variable = simplex_.add_column(range);
    columns_.emplace(symbol, variable);
    column_order_.push_back(symbol);
    premises_.push_back({Polynomial::of(symbol), variable, range});
}

bool Relaxation::has_all(const Polynomial& polynomial) const {
    return std::ranges::all_of(polynomial.summands, [this](const Summand& summand) { return has(summand.symbol); });
}

Interval Relaxation::obvious_range(const Polynomial& polynomial) {
    Interval total = Interval::point(polynomial.constant);
    for (const auto& [symbol, coefficient] : polynomial.summands) {
        add_symbol(symbol);
        total = total + range(symbol) * coefficient;
    }
    return total;
}

Simplex::Variable Relaxation::variable_of(const Polynomial& form, bool is_premise) {
    const Interval obvious = obvious_range(form);
    if (form.size() == 1) return columns_.at(form.summands.front().symbol);
    const auto [entry, is_new] = rows_.try_emplace(form);
    RowEntry& row = entry->second;
    if (is_new) {
        std::vector<Summand> summands = form.summands;
        for (Summand& summand : summands) summand.symbol = columns_.at(summand.symbol);
        row = {simplex_.add_row(Polynomial::collect(std::move(summands), 0), obvious), false};
    }
    if (is_premise && !row.is_premise) {
        row.is_premise = true;
        premises_.push_back({form, row.variable, obvious});
    }
    return row.variable;
}

void Relaxation::constrain(const Polynomial& polynomial, const Interval& range, bool is_premise) {
    const Interval obvious = obvious_range(polynomial);
    if (intersect(obvious, range).is_empty()) {
        is_contradictory_ = true;
    } else if (!range.contains(obvious)) {
        const NormalForm normal(polynomial);
        simplex_.restrict(variable_of(normal.form, is_premise), normal.to_form(range));
    }
}

void Relaxation::require(const Polynomial& polynomial, const Interval& range) { constrain(polynomial, range, true); }

void Relaxation::require_at_least(const Polynomial& polynomial, const Integer& least) {
    require(polynomial, {least, obvious_range(polynomial).high});
}

void Relaxation::require_at_most(const Polynomial& polynomial, const Integer& most) {
    require(polynomial, {obvious_range(polynomial).low, most});
}

void Relaxation::require_nonzero(const Polynomial& polynomial) {
    const Interval obvious = obvious_range(polynomial);
    if (obvious.low.is_zero()) return require_at_least(polynomial, 1);
    if (obvious.high.is_zero()) return require_at_most(polynomial, -1);
    if (obvious.contains(0)) nonzero_.push_back(polynomial);
}

void Relaxation::add_lemma(const Polynomial& polynomial, bool is_equality) {
    constrain(polynomial, {0, is_equality ? 0 : obvious_range(polynomial).high}, false);
}

Fraction Relaxation::value(const Polynomial& polynomial) const {
    Fraction total{polynomial.constant, 1};
    for (const auto& [symbol, coefficient] : polynomial.summands) total.add(value(symbol), coefficient);
    return total;
}

std::optional<Symbol> Relaxation::fractional_column() const {
    const auto found = std::ranges::find_if(column_order_, [this](Symbol each) { return !value(each).is_integer(); });
    return found != column_order_.end() ? std::optional(*found) : std::nullopt;
}

const Polynomial* Relaxation::wrongly_zero() const {
    for (const Polynomial& polynomial : nonzero_) {
        const auto [numerator, denominator] = value(polynomial);
        if (abs(numerator) < denominator) return &polynomial;
    }
    return nullptr;
}

std::vector<Relaxation::Product> Relaxation::products() const {
    std::vector<Product> all;
    for (const Symbol column : column_order_) {
        for (std::size_t index = 0; index < symbols_->degree(column); ++index) {
            const Symbol atom = symbols_->factors(column)[index];
            if (const std::optional<Symbol> rest = symbols_->without(column, atom))
                all.push_back({column, atom, *rest});
        }
    }
    return all;
}

Interval Relaxation::tighten(const Polynomial& polynomial) {
    const NormalForm normal(polynomial);
    const Simplex::Variable variable = variable_of(normal.form, true);
    simplex_.tighten(variable);
    return normal.from_form(simplex_.range(variable));
}

} // namespace assay
