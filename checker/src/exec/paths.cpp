#include "exec/paths.hpp"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

// Conditions are DAGs, and this look at them is not remembered.
constexpr int most_visits = 400;
constexpr int most_excluded = 64;

} // namespace

std::vector<Term> branches_of(Path path) {
    std::vector<Term> branches(path->depth);
    for (; path->parent != nullptr; path = path->parent) branches[path->depth - 1] = path->branch;
    return branches;
}

bool exclude_each_other(Path a, Path b) {
    while (a->depth != b->depth) (a->depth > b->depth ? a : b) = (a->depth > b->depth ? a : b)->parent;
    for (; a != b; a = a->parent, b = b->parent) {
        if (a->parent != b->parent) continue;
        const auto [first, first_holds] = split_sign(a->branch);
        const auto [second, second_holds] = split_sign(b->branch);
        return first == second && first_holds != second_holds;
    }
    return false;
}

Path Paths::extend(Path path, Term condition) {
    std::vector<Term> conjuncts;
    append_conjuncts(condition, conjuncts);
    for (const Term branch : conjuncts) {
        if (truth(path, branch) == true) continue;
        const auto [entry, is_new] = children_.try_emplace({path, branch});
        if (is_new) entry->second = {path, branch, path->depth + 1, terms_.bit_and(path->condition, branch)};
        path = &entry->second;
        learn(path, branch);
    }
    return path;
}

void Paths::learn(Path path, Term condition) {
    const auto [bare, holds] = split_sign(condition);
    if (bare->is_constant() || known_value(path, bare) != nullptr) return;
    const auto [a, b, c] = bare->operand;
    if (bare->op == Op::bit_and) {
        if (holds || truth(path, b) == true) learn(path, holds ? a : terms_.bit_not(a));
        if (holds || truth(path, a) == true) learn(path, holds ? b : terms_.bit_not(b));
    }
    // A number must not stand in for a pointer, which would lose its object.
    if (holds && bare->op == Op::eq && b->is_constant() && !a->has_address) known_[a].push_back({path, b});
    known_[bare].push_back({path, terms_.truth(holds)});
    if (!holds && bare->op == Op::eq && b->is_constant()) learn_last_value(path, a);
}

// A loop that counts a small number down ends by this, without a solver.
void Paths::learn_last_value(Path path, Term term) {
    const Interval& range = term->bounds.as_unsigned;
    if (range.span() > most_excluded) return;
    Term last = nullptr;
    for (Integer value = range.low; value <= range.high; value += 1) {
        const Term is_it = terms_.eq(term, value);
        if (truth(path, is_it) == false) continue;
        if (last != nullptr) return;
        last = is_it;
    }
    if (last != nullptr) learn(path, last);
}

void Paths::rule_out(Path path) {
    while (path->parent != nullptr && truth(path->parent, path->branch) == true) path = path->parent;
    if (path->parent != nullptr) learn(path->parent, terms_.bit_not(path->branch));
}

Term Paths::known_value(Path path, Term term) {
    const auto found = known_.find(term);
    if (found == known_.end()) return nullptr;
    chain_.resize(path->depth + 1);
    for (Path node = path; chain_[node->depth] != node; node = node->parent) chain_[node->depth] = node;
    for (const auto& [from, value] : std::views::reverse(found->second)) {
        if (from->depth <= path->depth && chain_[from->depth] == from) return value;
    }
    return nullptr;
}

std::optional<bool> Paths::truth(Path path, Term condition) {
    int visits_left = most_visits;
    return truth(path, condition, visits_left);
}

std::optional<bool> Paths::truth(Path path, Term condition, int& visits_left) {
    if (condition->is_constant()) return condition->is_true();
    const auto [a, b, c] = condition->operand;
    if (condition->op == Op::bit_not) {
        const std::optional<bool> inner = truth(path, a, visits_left);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (const Term value = known_value(path, condition)) return value->is_true();
    if (--visits_left < 0 || (condition->op != Op::bit_and && condition->op != Op::ite)) return std::nullopt;
    const std::optional<bool> first = truth(path, a, visits_left);
    if (condition->op == Op::ite) return first ? truth(path, *first ? b : c, visits_left) : std::nullopt;
    if (first == false) return false;
    const std::optional<bool> second = truth(path, b, visits_left);
    return second == false || first ? second : std::nullopt;
}

Term Paths::simplify(Path path, Term term) {
    while (!term->is_constant()) {
        if (term->width == 1) {
            const std::optional<bool> known = truth(path, term);
            return known ? terms_.truth(*known) : term;
        }
        if (const Term value = known_value(path, term)) return value;
        const std::optional<bool> taken = term->op == Op::ite ? truth(path, term->operand[0]) : std::nullopt;
        if (!taken) break;
        term = term->operand[*taken ? 1 : 2];
    }
    return term;
}

Value Paths::simplify(Path path, const Value& value) {
    const Term bits = simplify(path, value.bits);
    return value.undefined != nullptr ? Value::with_mask(bits, simplify(path, value.undefined)) : Value{bits};
}

} // namespace assay
