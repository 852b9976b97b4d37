// If-then-else whose condition is still open, as an atom with the facts that hold on both sides.
#pragma once

#include "integer/facts.hpp"
#include "term/terms.hpp"

namespace assay {

struct Selector {
    Term condition;
    // A condition that holds on the same inputs in this case. Two spellings of one statement have the same, and so
    // share atoms.
    Term meaning;
    // Quantities that are at least zero where it holds, and where it does not.
    std::vector<Quantity> if_true = {};
    std::vector<Quantity> if_false = {};

    Selector negated(Terms& terms) const {
        return {terms.bit_not(condition), terms.bit_not(meaning), if_false, if_true};
    }
};

struct ChoiceAtom {
    Symbol atom;
    Term condition;
    // A gate is one value or zero. Any other choice says little about its value until its condition is split on.
    bool is_gate;
};

class Choices {
public:
    // `is_impossible` may try a few splits, and gives false when in doubt.
    Choices(Terms& terms, Facts& facts, std::function<bool(Term)> is_impossible)
        : terms_(terms), facts_(facts), is_impossible_(std::move(is_impossible)) {}

    // Equals the value where the condition holds, and zero elsewhere.
    Quantity gate(const Selector& selector, const Quantity& value);
    // Equals one of the two, and lies in the range.
    Quantity either(Term condition, const Quantity& then, const Quantity& otherwise, const Interval& range);
    // max(value, 1), for a value that is not negative, and is zero exactly where the condition holds.
    // It is meant for a divisor, so it gets a name at once.
    Quantity at_least_one(Term is_zero, const Quantity& value);
    // Relates the gates on one value to each other, as in `table[i] += value`.
    void sum_gates();

    // In the order in which they were made.
    const std::vector<ChoiceAtom>& atoms() const { return atoms_; }

private:
    struct Gate {
        Selector selector;
        Quantity atom;
    };
    struct Group {
        Quantity value;
        std::vector<Gate> gates;
        // The first `sorted` gates, in sets whose conditions exclude each other.
        std::vector<std::vector<Gate>> families = {};
        std::size_t sorted = 0;
        // Families that have a new gate, and are yet to be summed.
        std::set<std::size_t> grown = {};
    };

    Quantity new_gate(const Selector& selector, const Quantity& value);
    void tie(const Quantity& flag, const Selector& selector);
    void sum_family(const Quantity& value, const std::vector<Gate>& family);

    Terms& terms_;
    Facts& facts_;
    std::function<bool(Term)> is_impossible_;
    std::vector<ChoiceAtom> atoms_;
    std::deque<Group> groups_;
    std::unordered_map<Polynomial, Group*, MemberHash> group_of_value_;
    std::unordered_map<Symbol, std::pair<Selector, const Group*>> gate_of_atom_;
};

} // namespace assay
