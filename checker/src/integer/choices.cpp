#include "integer/choices.hpp"

#include <algorithm>

namespace assay {
namespace {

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

Quantity Choices::gate(const Selector& selector, const Quantity& value) {
    const Polynomial& polynomial = value.polynomial;
    if (polynomial == Polynomial{} || selector.condition->is_false()) return Quantity::number(0);
    // The value's factor and sign stay outside, so that multiples of one value share a gate.
    const int sign = (polynomial.is_constant() ? polynomial.constant : polynomial.summands.front().coefficient).sign();
    const Integer scale = polynomial.content(abs(polynomial.constant)) * sign;
    const Quantity unit{polynomial.divided_by(scale), unscale(value.range, scale)};
    if (unit.polynomial.size() == 1 && unit.polynomial == Polynomial::of(polynomial.summands.front().symbol)) {
        // A gate on a gate is a gate on both conditions.
        if (const auto found = gate_of_atom_.find(polynomial.summands.front().symbol); found != gate_of_atom_.end()) {
            const auto [condition, group] = found->second;
            return gate({terms_.bit_and(selector.condition, condition)}, group->value) * scale;
        }
    }
    return new_gate(selector, unit) * scale;
}

Quantity Choices::new_gate(const Selector& selector, const Quantity& value) {
    Group*& group = group_of_value_[value.polynomial];
    if (group == nullptr) group = &groups_.emplace_back(Group{value, {}});
    for (const Gate& gate : group->gates) {
        if (gate.selector.means_the_same(selector)) return gate.atom;
    }
    const Interval between = hull(value.range, Interval::point(0));
    const Quantity atom = facts_.new_atom(between);
    const Symbol symbol = atom.polynomial.summands.front().symbol;
    facts_.define(atom, {value.polynomial - atom.polynomial, between});
    group->gates.push_back({selector, atom});
    gate_of_atom_.emplace(symbol, std::pair{selector.condition, group});
    atoms_.push_back({symbol, selector.condition, true});
    return atom;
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
        std::set<std::size_t> grown;
        while (!group.value.polynomial.is_constant() && group.sorted < group.gates.size()) {
            const Gate& gate = group.gates[group.sorted++];
            const auto excludes = [&](const Gate& other) {
                return exclude_each_other(terms_, gate.selector.condition, other.selector.condition);
            };
            auto family = std::ranges::find_if(group.families,
                                               [&](const auto& each) { return std::ranges::all_of(each, excludes); });
            if (family == group.families.end()) family = group.families.emplace(family);
            family->push_back(gate);
            if (family->size() > 1) grown.insert(family - group.families.begin());
        }
        for (const std::size_t family : grown) sum_family(group.value, std::vector(group.families[family]));
    }
}

} // namespace assay
