#include "integer/case.hpp"

#include <algorithm>

namespace assay {
namespace {

// A literal as its comparison and whether that holds.
std::pair<Term, bool> split_sign(Term literal) {
    return literal->op == Op::bit_not ? std::pair{literal->operand[0], false} : std::pair{literal, true};
}

Interval required_range(const Comparison& comparison, bool holds) {
    const Interval& range = comparison.quantity.range;
    if (comparison.is_equality) return intersect(range, Interval::point(0));
    return intersect(range, holds ? Interval{0, range.high} : Interval{range.low, -1});
}

} // namespace

bool is_connective(Term condition) {
    const Op op = split_sign(condition).first->op;
    return op == Op::bit_and || op == Op::bit_xor || op == Op::ite;
}

Case::Case(Terms& terms, std::span<const Term> given, const Deadline& deadline)
    : terms_(terms), translation_(terms, [this](Term condition) { return truth(condition); }, deadline) {
    for (const Term condition : given) assign(condition, true);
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
    const Comparison comparison = translation_.compare(condition);
    if (comparison.is_equality && !holds) return facts().assume_nonzero(comparison.quantity);
    facts().assume({comparison.quantity.polynomial, required_range(comparison, holds)});
}

void Case::complete() {
    while (!waiting_.empty() && !is_contradictory()) {
        take(waiting_.front());
        gated_.push_back(waiting_.front());
        waiting_.erase(waiting_.begin());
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
    if (!comparison.is_equality || holds) return relaxation.require(polynomial, required_range(comparison, holds));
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
    if (!is_closed(condition)) return std::nullopt;
    const Comparison comparison = translation_.compare(condition);
    const Interval holding = required_range(comparison, true);
    if (holding.is_empty()) return false;
    return holding == comparison.quantity.range ? std::optional(true) : std::nullopt;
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

OpenConditions Case::open_conditions(std::span<const Term> roots) {
    std::unordered_set<Term> seen;
    std::unordered_map<Term, unsigned> uses;
    std::vector<Term> order;
    std::vector<Term> pending(roots.begin(), roots.end());
    while (!pending.empty()) {
        const Term term = pending.back();
        pending.pop_back();
        if (!seen.insert(term).second || is_closed(term)) continue;
        const std::span<const Term> operands = live_operands(term);
        pending.insert(pending.end(), operands.begin(), operands.end());
        if (term->op != Op::ite && (term->arity != 2 || !is_closed(term->operand[1]))) continue;
        const Term deciding = translation_.deciding_condition(term);
        if (deciding != nullptr && !truth(deciding) && uses[deciding]++ == 0) order.push_back(deciding);
    }
    OpenConditions open{order.size(), {}};
    for (const Term condition : order) {
        if (is_closed(condition)) open.innermost.emplace_back(condition, uses[condition]);
    }
    return open;
}

} // namespace assay
