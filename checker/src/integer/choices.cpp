#include "integer/choices.hpp"

#include <algorithm>

namespace assay {
namespace {

// A flag is tied to its comparison only by bounds up to this size. Larger ones say next to nothing over the rationals.
constexpr int largest_tie = 1024;

// One says the opposite of the other, or they give one term different values.
bool exclude_each_other(Terms& terms, Term a, Term b) {
    std::vector<Term> left;
    std::vector<Term> right;
    append_conjuncts(a, left);
    append_conjuncts(b, right);
    return std::ranges::any_of(left, [&](Term x) {
        return std::ranges::any_of(right, [&](Term y) {
            return x == terms.bit_not(y) ||
                   (x != y && tested_value(x) != nullptr && tested_value(x) == tested_value(y));
        });
    });
}

} // namespace

Quantity Choices::either(Term condition, const Quantity& then, const Quantity& otherwise, const Interval& range) {
    const Quantity atom = facts_.new_atom(range);
    atoms_.push_back({atom.polynomial.summands.front().symbol, condition, false});
    // What is left of their sum is the other one.
    facts_.define(atom, {(then + otherwise - atom).polynomial, range});
    return atom;
}

Quantity Choices::at_least_one(Term is_zero, const Quantity& value) {
    if (value.range.low.sign() > 0) return facts_.name(value);
    if (value.range.high.is_zero()) return Quantity::number(1);
    const Symbol flag = facts_.zero_flag(value);
    atoms_.push_back({flag, is_zero, true});
    return facts_.name({value.polynomial + Polynomial::of(flag), {1, value.range.high}});
}

Quantity Choices::gate(const Selector& selector, const Quantity& value) {
    const Polynomial& polynomial = value.polynomial;
    if (polynomial == Polynomial{} || selector.meaning->is_false()) return Quantity::number(0);
    if (selector.meaning->is_true()) return value;
    // The value's factor and sign stay outside, so that multiples of one value share a gate.
    const int sign = (polynomial.is_constant() ? polynomial.constant : polynomial.summands.front().coefficient).sign();
    const Integer scale = polynomial.content(abs(polynomial.constant)) * sign;
    const Quantity unit{polynomial.divided_by(scale), unscale(value.range, scale)};
    if (unit.polynomial.size() == 1 && unit.polynomial == Polynomial::of(polynomial.summands.front().symbol)) {
        // A gate on a gate is a gate on both conditions.
        if (const auto found = gate_of_atom_.find(polynomial.summands.front().symbol); found != gate_of_atom_.end()) {
            const auto [inner, group] = found->second;
            const Term both = terms_.bit_and(selector.condition, inner.condition);
            return gate({both, terms_.bit_and(selector.meaning, inner.meaning)}, group->value) * scale;
        }
    }
    // A comparison and its opposite share a flag.
    if (polynomial.is_constant() && selector.meaning->op == Op::bit_not && !is_connective(selector.meaning)) {
        return (unit - new_gate(selector.negated(terms_), unit)) * scale;
    }
    return new_gate(selector, unit) * scale;
}

Quantity Choices::new_gate(const Selector& selector, const Quantity& value) {
    Group*& group = group_of_value_[value.polynomial];
    if (group == nullptr) group = &groups_.emplace_back(Group{value, {}});
    for (const Gate& gate : group->gates) {
        if (gate.selector.condition == selector.condition || gate.selector.meaning == selector.meaning)
            return gate.atom;
    }
    const Interval between = hull(value.range, Interval::point(0));
    const Quantity atom = facts_.new_atom(between);
    const Symbol symbol = atom.polynomial.summands.front().symbol;
    facts_.define(atom, {value.polynomial - atom.polynomial, between});
    if (value.polynomial.is_constant()) tie(atom, selector);
    group->gates.push_back({selector, atom});
    gate_of_atom_.emplace(symbol, std::pair{selector, group});
    atoms_.push_back({symbol, selector.condition, true});
    return atom;
}

// A margin is at least zero on its side of the flag, and on the other at least its own lower bound.
void Choices::tie(const Quantity& flag, const Selector& selector) {
    for (const bool side : {true, false}) {
        const Polynomial is_other_side = side ? Polynomial::number(1) - flag.polynomial : flag.polynomial;
        for (const auto& [margin, range] : side ? selector.if_true : selector.if_false) {
            if (range.low.sign() < 0 && -range.low <= largest_tie)
                facts_.define(flag, {margin - is_other_side * range.low, {0, range.high - range.low}});
        }
    }
}

// At most one gate of a family is open, so together they are the value or zero.
void Choices::sum_family(const Quantity& value, const std::vector<Gate>& family) {
    Polynomial rest = value.polynomial;
    Term all_closed = terms_.truth(true);
    for (const Gate& gate : family) {
        rest = rest - gate.atom.polynomial;
        all_closed = terms_.bit_and(all_closed, terms_.bit_not(gate.selector.condition));
    }
    const Interval zero = Interval::point(0);
    const Interval range = is_impossible_(all_closed) ? zero : hull(value.range, zero);
    for (const Gate& gate : family) facts_.define(gate.atom, {rest, range});
}

void Choices::sum_gates() {
    for (std::size_t index = 0; index != groups_.size();) {
        Group& group = groups_[index++];
        while (!group.value.polynomial.is_constant() && group.sorted < group.gates.size()) {
            const Gate& gate = group.gates[group.sorted++];
            const auto excludes = [&](const Gate& other) {
                return exclude_each_other(terms_, gate.selector.condition, other.selector.condition);
            };
            auto family = std::ranges::find_if(group.families,
                                               [&](const auto& each) { return std::ranges::all_of(each, excludes); });
            if (family == group.families.end()) family = group.families.emplace(family);
            family->push_back(gate);
            if (family->size() > 1) group.grown.insert(family - group.families.begin());
        }
        // Each stays listed until it is done, in case time runs out.
        for (; !group.grown.empty(); group.grown.erase(group.grown.begin()))
            sum_family(group.value, std::vector(group.families[*group.grown.begin()]));
    }
}

} // namespace assay
