#include "integer/facts.hpp"

#include "integer/products.hpp"

#include <algorithm>

namespace assay {
namespace {

// A product with more gets atoms for its factors.
constexpr std::size_t most_summands = 400;

constexpr std::size_t most_narrowings = 16;

// A range query is first tried with only the products since this many quotients by unknown divisors.
constexpr std::size_t recent_quotients = 5;

} // namespace

Facts::About& Facts::about(Symbol symbol) {
    if (symbol >= about_.size()) about_.resize(symbols_.size());
    return about_[symbol];
}

Quantity Facts::new_atom(const Interval& range) {
    const Symbol atom = symbols_.new_atom();
    about(atom).range = range;
    is_contradictory_ |= range.is_empty();
    return {Polynomial::of(atom), range};
}

Quantity Facts::name(const Quantity& quantity) {
    const Polynomial& polynomial = quantity.polynomial;
    if (polynomial.is_constant()) return quantity;
    Integer scale = polynomial.content(abs(polynomial.constant));
    if (polynomial.size() == 1 && polynomial.constant.is_zero() && symbols_.degree(polynomial) == 1) return quantity;
    const Polynomial primitive = polynomial.divided_by(scale);
    auto found = names_.find(primitive);
    if (found == names_.end()) {
        const Quantity atom = new_atom(unscale(quantity.range, scale));
        define(atom, {atom.polynomial - primitive, Interval::point(0)});
        meanings_.emplace(atom.polynomial.summands.front().symbol, primitive);
        found = names_.emplace(primitive, atom.polynomial).first;
    }
    const Quantity named{found->second * scale, quantity.range};
    remember(named);
    return named;
}

// Only names for sums of atoms are expanded, so that the degree stays as it is.
Polynomial Facts::expand_names(const Polynomial& polynomial) {
    std::vector<Summand> summands;
    Integer constant = polynomial.constant;
    for (const auto& [symbol, coefficient] : polynomial.summands) {
        Polynomial product = Polynomial::number(coefficient);
        for (const Symbol atom : std::vector(symbols_.factors(symbol))) {
            const auto found = meanings_.find(atom);
            const bool expands = found != meanings_.end() && symbols_.degree(found->second) == 1 &&
                                 product.size() * found->second.size() <= most_summands;
            product = symbols_.multiply(product, expands ? found->second : Polynomial::of(atom));
        }
        summands.insert(summands.end(), product.summands.begin(), product.summands.end());
        constant += product.constant;
    }
    return Polynomial::collect(std::move(summands), constant);
}

Quantity Facts::multiply(const Quantity& a, const Quantity& b) {
    if (a.polynomial.is_constant()) return b * a.polynomial.constant;
    if (b.polynomial.is_constant()) return a * b.polynomial.constant;
    const bool is_too_big = a.polynomial.size() * b.polynomial.size() > most_summands ||
                            symbols_.degree(a.polynomial) + symbols_.degree(b.polynomial) > highest_degree;
    const auto factor = [&](const Quantity& quantity) {
        remember(quantity);
        return (is_too_big || names_.contains(quantity.polynomial) ? name(quantity) : quantity).polynomial;
    };
    const Polynomial left = factor(a);
    Interval range = a.range * b.range;
    if (a.polynomial == b.polynomial) range.low = std::max(range.low, Integer());
    return {symbols_.multiply(left, factor(b)), range};
}

// The first fact rules out a flag of 0 for a value of zero, and the second a flag of 1 for any other.
Symbol Facts::zero_flag(const Quantity& value) {
    if (const auto found = zero_flags_.find(value.polynomial); found != zero_flags_.end()) return found->second;
    const Quantity flag = new_atom({0, 1});
    const Integer& most = value.range.high;
    define(flag, {value.polynomial + flag.polynomial, {1, most}});
    define(flag, {value.polynomial + flag.polynomial * most, {1, most}});
    return zero_flags_[value.polynomial] = flag.polynomial.summands.front().symbol;
}

Polynomial Facts::without_zero_flag(const Polynomial& polynomial) const {
    if (polynomial.is_constant()) return polynomial;
    // A flag is younger than its value's symbols, so it comes last.
    const Symbol last = polynomial.summands.back().symbol;
    Polynomial value = polynomial - Polynomial::of(last);
    const auto found = zero_flags_.find(value);
    return found != zero_flags_.end() && found->second == last ? value : polynomial;
}

Interval Facts::range_of(Symbol symbol) const {
    const Interval* stored = symbol < about_.size() && about_[symbol].range ? &*about_[symbol].range : nullptr;
    if (stored != nullptr && symbols_.is_atom(symbol)) return *stored;
    Interval range = Interval::point(1);
    for (const Symbol atom : symbols_.factors(symbol)) range = range * range_of(atom);
    return stored != nullptr ? intersect(*stored, range) : range;
}

Interval Facts::range_of(const Polynomial& polynomial) const {
    Interval range = Interval::point(polynomial.constant);
    for (const auto& [symbol, coefficient] : polynomial.summands) range = range + range_of(symbol) * coefficient;
    if (polynomial.size() < 2) return range;
    if (const Symbol last = polynomial.summands.back().symbol;
        last >= about_.size() || about_[last].ending_here.empty())
        return range;
    const NormalForm normal(polynomial);
    const auto found = fact_of_form_.find(normal.form);
    return found == fact_of_form_.end() ? range : intersect(range, normal.from_form(facts_[found->second].range));
}

Quantity Facts::refine(Quantity quantity) {
    const Interval range = intersect(quantity.range, range_of(quantity.polynomial));
    if (range.is_empty()) {
        is_contradictory_ = true;
        return quantity;
    }
    quantity.range = range;
    const auto is_fixed = [this](const Summand& summand) { return range_of(summand.symbol).is_point(); };
    if (std::ranges::any_of(quantity.polynomial.summands, is_fixed)) {
        for (const Summand& summand : quantity.polynomial.summands) {
            if (is_fixed(summand)) quantity.polynomial.constant += summand.coefficient * range_of(summand.symbol).low;
        }
        std::erase_if(quantity.polynomial.summands, is_fixed);
        return refine(std::move(quantity));
    }
    if (!range.is_point()) return quantity;
    remember(quantity);
    return Quantity::number(range.low);
}

std::vector<Symbol> Facts::atoms_of(const Polynomial& polynomial) const {
    std::vector<Symbol> atoms;
    for (const Summand& summand : polynomial.summands) {
        atoms.insert(atoms.end(), symbols_.factors(summand.symbol).begin(), symbols_.factors(summand.symbol).end());
    }
    std::ranges::sort(atoms);
    atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
    return atoms;
}

// Gives the fact's index, unless it is only a bound on an atom.
std::optional<std::size_t> Facts::record(const Quantity& fact) {
    const Interval range = intersect(fact.range, range_of(fact.polynomial));
    is_contradictory_ |= range.is_empty();
    if (is_contradictory_ || fact.polynomial.is_constant()) return std::nullopt;
    const NormalForm normal(fact.polynomial);
    const Interval form_range = normal.to_form(range);
    is_contradictory_ |= form_range.is_empty();
    if (is_contradictory_) return std::nullopt;
    const Symbol last = normal.form.summands.back().symbol;
    if (normal.form.size() == 1) {
        about(last).range = form_range;
        if (symbols_.is_atom(last)) return std::nullopt;
    }
    const auto [entry, is_new] = fact_of_form_.try_emplace(normal.form, facts_.size());
    if (is_new) {
        facts_.push_back({normal.form, form_range});
        about(last).ending_here.push_back(entry->second);
    }
    facts_[entry->second].range = form_range;
    return entry->second;
}

void Facts::remember(const Quantity& fact) {
    if (!fact.range.contains(range_of(fact.polynomial))) record(fact);
}

void Facts::define(const Quantity& atom, const Quantity& fact) {
    if (const auto index = record(fact)) about(atom.polynomial.summands.front().symbol).attached.push_back(*index);
}

// Each summand is the total less the others: positive shares that sum to 100 are each at most 100.
void Facts::narrow_atoms(const Fact& fact, std::vector<Symbol>& narrowed) {
    Interval total = Interval::point(0);
    for (const auto& [symbol, coefficient] : fact.form.summands) total = total + range_of(symbol) * coefficient;
    if (fact.range.contains(total)) return;
    for (const auto& [symbol, coefficient] : fact.form.summands) {
        if (!symbols_.is_atom(symbol)) continue;
        const Interval own = range_of(symbol) * coefficient;
        const Interval implied =
            unscale(fact.range - Interval{total.low - own.low, total.high - own.high}, coefficient);
        if (implied.contains(range_of(symbol))) continue;
        record({Polynomial::of(symbol), implied});
        narrowed.push_back(symbol);
    }
}

void Facts::assume(const Quantity& fact) {
    const std::optional<std::size_t> index = record(fact);
    const std::vector<Symbol> atoms = atoms_of(fact.polynomial);
    assumed_atoms_.insert(atoms.begin(), atoms.end());
    if (index && !std::exchange(facts_[*index].is_assumed, true)) {
        for (const Symbol atom : atoms) about(atom).attached.push_back(*index);
    }
    // Bounds can creep towards each other for ever, so this stops after a while.
    std::vector<Symbol> narrowed;
    if (index) narrow_atoms(facts_[*index], narrowed);
    if (!index) narrowed = atoms;
    for (std::size_t next = 0; next < std::min(narrowed.size(), most_narrowings) && !is_contradictory_; ++next) {
        for (const std::size_t other : std::vector(about(narrowed[next]).attached)) {
            if (other != index) narrow_atoms(facts_[other], narrowed);
        }
    }
}

bool Facts::step_off_zero(const Polynomial& polynomial) {
    const Interval range = range_of(polynomial);
    const Interval inner{range.low + range.low.is_zero(), range.high - range.high.is_zero()};
    if (inner != range) assume({polynomial, inner});
    return !inner.contains(0);
}

void Facts::assume_nonzero(const Quantity& quantity) {
    remember(quantity);
    if (!step_off_zero(quantity.polynomial)) return nonzero_.push_back(quantity.polynomial);
    // The new bound may have moved on to a value that was excluded earlier.
    while (std::erase_if(nonzero_, [this](const Polynomial& each) { return step_off_zero(each); }) != 0) {
    }
}

Relaxation Facts::relax(const Polynomial& polynomial, bool everything, const Deadline& deadline) {
    return relax_since(0, polynomial, everything, deadline);
}

// Leaves out the products in the facts about atoms that are older than `oldest`.
Relaxation Facts::relax_since(Symbol oldest, const Polynomial& polynomial, bool everything, const Deadline& deadline) {
    Relaxation relaxation(symbols_, [this](Symbol symbol) { return range_of(symbol); }, deadline);
    std::vector<bool> is_included(facts_.size());
    const auto include = [&](std::size_t index) {
        if (is_included[index]) return;
        is_included[index] = true;
        relaxation.require(facts_[index].form, facts_[index].range);
    };
    for (const Summand& summand : polynomial.summands) relaxation.add_symbol(summand.symbol);
    if (everything) {
        for (const Symbol atom : assumed_atoms_) relaxation.add_symbol(atom);
        for (const Polynomial& nonzero : nonzero_) relaxation.require_nonzero(nonzero);
    }
    for (std::size_t next = 0; next != relaxation.columns().size();) {
        const Symbol column = relaxation.columns()[next++];
        for (const std::size_t index : std::vector(about(column).attached)) {
            if (column >= oldest || symbols_.degree(facts_[index].form) == 1) include(index);
        }
    }
    for (const Symbol column : relaxation.columns()) {
        for (const std::size_t index : about(column).ending_here) {
            if (relaxation.has_all(facts_[index].form)) include(index);
        }
    }
    return relaxation;
}

bool Facts::proves_within(const Quantity& quantity, const Interval& window, const Deadline& deadline) {
    if (window.contains(quantity.range)) return true;
    if (intersect(quantity.range, window).is_empty()) return false;
    const auto follows_from = [&](const Relaxation& known) {
        const std::array<Interval, 2> sides{
            {{window.high + 1, quantity.range.high}, {quantity.range.low, window.low - 1}}};
        return std::ranges::all_of(sides, [&](const Interval& outside) {
            if (outside.is_empty()) return true;
            Relaxation relaxation = known;
            relaxation.require(quantity.polynomial, outside);
            return !solve_with_products(relaxation, Growth::modest);
        });
    };
    const Relaxation known = relax(quantity.polynomial, false, deadline);
    // In a long chain of divisions, the last few mostly decide it.
    if (quotients_.size() > recent_quotients) {
        const Symbol oldest = quotients_[quotients_.size() - recent_quotients];
        const Relaxation recent = relax_since(oldest, quantity.polynomial, false, deadline);
        if (recent.columns().size() < known.columns().size() && follows_from(recent)) return true;
    }
    return follows_from(known);
}

} // namespace assay
