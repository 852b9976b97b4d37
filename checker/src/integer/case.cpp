#include "integer/case.hpp"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

// `x == extend(truncate(x))`, as code asks whether a value fits a narrower type, says the same as bounds on x. Those
// need no wrap count. Null for any other condition.
Term as_bounds(Terms& terms, Term condition) {
    if (condition->op != Op::eq) return nullptr;
    const auto [x, back, unused] = condition->operand;
    if (back->op != Op::sext && back->op != Op::zext) return nullptr;
    const Term narrow = back->operand[0];
    if (narrow->op != Op::extract || narrow->low_bit != 0 || narrow->operand[0] != x) return nullptr;
    const auto constant = [&](const Integer& value) { return terms.constant(x->width, value); };
    if (back->op == Op::zext) return terms.ule(x, constant(Integer::all_ones(narrow->width)));
    const Interval range = Interval::of_signed(narrow->width);
    return terms.bit_and(terms.sle(constant(range.low), x), terms.sle(x, constant(range.high)));
}

} // namespace

Term most_shared(const OpenConditions& open) {
    const auto rank = [](const OpenCondition& each) {
        return std::tuple{each.is_innermost, each.uses, -std::int64_t{each.condition->id}};
    };
    const auto best = std::ranges::max_element(open, {}, rank);
    return best != open.end() && best->is_innermost ? best->condition : nullptr;
}

Case::Case(Terms& terms, std::span<const Term> given, Translation::Refuter is_impossible, const Deadline& deadline)
    : terms_(terms),
      translation_(terms, [this](Term condition) { return truth(condition); }, std::move(is_impossible), deadline) {
    for (const Term condition : given) assign(condition, true);
    // Logic goes first, so that nothing is translated before the bounds that it needs are known.
    while (propagate_clauses()) forget_doubts();
    may_translate_ = true;
    forget_doubts();
    while (!is_contradictory() && (take_closed_literals() || propagate_clauses())) forget_doubts();
}

void Case::forget_doubts() {
    doubts_.clear();
    open_.clear();
}

void Case::assign(Term condition, bool value) {
    if (condition->op == Op::bit_not) return assign(condition->operand[0], !value);
    if (condition->is_constant()) {
        is_contradictory_ |= condition->is_true() != value;
        return;
    }
    is_contradictory_ |= truths_.try_emplace(condition, value).first->second != value;
    if (!assigned_.insert(condition).second) return;
    if (const Term tested = value ? tested_value(condition) : nullptr) equalities_.emplace(tested, condition);
    if (condition->op == Op::bit_and && value) {
        for (const Term operand : condition->operands()) assign(operand, true);
    } else {
        (is_connective(condition) ? clauses_ : waiting_).push_back(value ? condition : terms_.bit_not(condition));
    }
}

// Once one operand of a connective is known, the other follows or the connective is settled.
bool Case::propagate_clauses() {
    bool has_changed = false;
    for (const Term clause : std::exchange(clauses_, {})) {
        const auto [connective, value] = split_sign(clause);
        const auto [a, b, c] = connective->operand;
        const std::optional<bool> first = truth(a);
        const std::optional<bool> second = first || connective->op == Op::ite ? std::nullopt : truth(b);
        if (!first && !second) {
            clauses_.push_back(clause);
            continue;
        }
        has_changed = true;
        const bool known = first == true || second == true;
        const Term other = first ? b : a;
        if (connective->op == Op::ite) assign(known ? b : c, value);
        if (connective->op == Op::bit_xor) assign(other, value != known);
        if (connective->op == Op::bit_and && known) assign(other, false);
    }
    return has_changed;
}

// Shallow literals go first: they are the bounds that keep the deeper ones from wrapping.
bool Case::take_closed_literals() {
    std::vector<Term> literals = std::exchange(waiting_, {});
    std::ranges::sort(literals, {},
                      [](Term literal) { return std::pair{split_sign(literal).first->depth, literal->id}; });
    for (const Term literal : literals) {
        if (!is_contradictory() && is_closed(split_sign(literal).first)) {
            take(literal);
        } else {
            waiting_.push_back(literal);
        }
    }
    return waiting_.size() != literals.size();
}

void Case::take(Term literal) {
    const auto [condition, holds] = split_sign(literal);
    if (const Term bounds = as_bounds(terms_, literal)) {
        std::vector<Term> sides;
        append_conjuncts(bounds, sides);
        for (const Term side : sides) take(side);
        return;
    }
    const Comparison comparison = translation_.compare(condition);
    if (comparison.is_equality && !holds) return facts().assume_nonzero(comparison.quantity);
    facts().assume({comparison.quantity.polynomial, comparison.range_if(holds)});
}

void Case::complete(Term goal) {
    while (!waiting_.empty() && !is_contradictory()) {
        take(waiting_.front());
        gated_.push_back(waiting_.front());
        waiting_.erase(waiting_.begin());
    }
    // Choices go first, so that each range query sees all the gates that belong together.
    for (const Term term : waiting_terms({&goal, 1})) {
        if (term->op == Op::ite && term->width > 1 && !is_contradictory()) translation_.word(term);
    }
}

std::vector<Term> Case::unexpressed() {
    std::vector<Term> conditions = clauses_;
    conditions.insert(conditions.end(), waiting_.begin(), waiting_.end());
    conditions.insert(conditions.end(), gated_.begin(), gated_.end());
    return conditions;
}

Polynomial Case::polynomial_of(Term literal) {
    return translation_.compare(split_sign(literal).first).quantity.polynomial;
}

void Case::require(Relaxation& relaxation, Term literal) {
    const auto [condition, holds] = split_sign(literal);
    const Comparison comparison = translation_.compare(condition);
    const auto& [polynomial, range] = comparison.quantity;
    if (!comparison.is_equality || holds) return relaxation.require(polynomial, comparison.range_if(holds));
    relaxation.require(polynomial, {range.low + range.low.is_zero(), range.high - range.high.is_zero()});
    relaxation.require_nonzero(polynomial);
}

std::optional<bool> Case::truth(Term condition) {
    if (condition->is_constant()) return condition->is_true();
    if (condition->op == Op::bit_not) {
        const std::optional<bool> inner = truth(condition->operand[0]);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (const auto found = truths_.find(condition); found != truths_.end()) return found->second;
    if (!doubts_.insert(condition).second) return std::nullopt;
    const std::optional<bool> value = compute_truth(condition);
    if (value) truths_.emplace(condition, *value);
    return value;
}

std::optional<bool> Case::connective_truth(Term condition) {
    const auto [a, b, c] = condition->operand;
    const std::optional<bool> first = truth(a);
    if (condition->op == Op::ite) return first ? truth(*first ? b : c) : truth(b) == truth(c) ? truth(b) : std::nullopt;
    if (condition->op == Op::bit_and && first == false) return false;
    const std::optional<bool> second = truth(b);
    if (condition->op == Op::bit_and && second == false) return false;
    if (!first || !second) return std::nullopt;
    return condition->op == Op::bit_and || *first != *second;
}

std::optional<bool> Case::compute_truth(Term condition) {
    if (is_connective(condition)) return connective_truth(condition);
    if (const auto found = equalities_.find(tested_value(condition)); found != equalities_.end())
        return found->second == condition;
    if (!may_translate_ || !is_closed(condition)) return std::nullopt;
    return translation_.compare(condition).truth();
}

// The operands that the term's value can still depend on.
std::span<const Term> Case::live_operands(Term term) {
    if (term->op != Op::ite) return term->operands();
    const std::optional<bool> taken = truth(term->operand[0]);
    return taken ? term->operands().subspan(*taken ? 1 : 2, 1) : term->operands();
}

bool Case::is_closed(Term term) {
    if (term->arity == 0 || closed_.contains(term)) return true;
    if (open_.contains(term)) return false;
    bool closed = std::ranges::all_of(live_operands(term), [this](Term operand) { return is_closed(operand); });
    if (closed && term->width > 1) {
        const Term deciding = translation_.deciding_condition(term);
        closed = deciding == nullptr || truth(deciding).has_value();
    }
    (closed ? closed_ : open_).insert(term);
    return closed;
}

// Operands first.
std::vector<Term> Case::waiting_terms(std::span<const Term> roots) {
    std::vector<Term> waiting;
    TermSet seen;
    const auto visit = [&](Term term) {
        if (!is_closed(term) && seen.insert(term).second) waiting.push_back(term);
    };
    std::ranges::for_each(roots, visit);
    for (std::size_t next = 0; next != waiting.size();) std::ranges::for_each(live_operands(waiting[next++]), visit);
    std::ranges::sort(waiting, {}, &Node::id);
    return waiting;
}

OpenConditions Case::open_conditions(std::span<const Term> roots) {
    const std::vector<Term> waiting = waiting_terms(roots);
    TermSet under_product;
    for (const Term term : std::views::reverse(waiting)) {
        if (term->op != Op::mul && term->op != Op::udiv && term->op != Op::urem && !under_product.contains(term))
            continue;
        for (const Term operand : live_operands(term)) under_product.insert(operand);
    }
    OpenConditions open;
    TermMap<std::size_t> index_of;
    TermSet over_choice_of_products;
    for (const Term term : waiting) {
        const bool is_over =
            std::ranges::any_of(live_operands(term), [&](Term each) { return over_choice_of_products.contains(each); });
        const bool can_wait = term->op == Op::ite || (term->arity == 2 && is_closed(term->operand[1]));
        const Term deciding = can_wait ? translation_.deciding_condition(term) : nullptr;
        const bool waits = deciding != nullptr && !truth(deciding);
        if (is_over || (waits && term->has_product)) over_choice_of_products.insert(term);
        if (!waits) continue;
        const auto [entry, is_new] = index_of.try_emplace(deciding, open.size());
        if (is_new) open.push_back({deciding, 0, is_closed(deciding)});
        ++open[entry->second].uses;
        open[entry->second].shapes_products |= under_product.contains(term) || (term->has_product && !is_over);
    }
    return open;
}

std::vector<Term> Case::consequences(Term condition, bool closed) {
    std::vector<Term> literals;
    std::vector<Term> pending;
    append_conjuncts(condition, pending);
    while (!pending.empty()) {
        const Term part = pending.back();
        pending.pop_back();
        const Term bare = split_sign(part).first;
        const auto [a, b, unused] = bare->operand;
        if (bare->op == Op::bit_and) {
            if (truth(a) == true) append_conjuncts(terms_.bit_not(b), pending);
            if (truth(b) == true) append_conjuncts(terms_.bit_not(a), pending);
        } else if (!part->is_constant() && !is_connective(part) && is_closed(bare) == closed) {
            literals.push_back(part);
        }
    }
    return literals;
}

} // namespace assay
