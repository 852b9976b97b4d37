// If-then-else whose condition is still open, as an atom with the facts that hold on both sides.
#pragma once

#include "integer/facts.hpp"
#include "term/terms.hpp"

namespace assay {

// A condition, and the statement about a polynomial that it comes to. Two spellings of one statement share atoms.
struct Selector {
    Term condition;
    // Empty for a connective.
    Polynomial form = {};
    // Where the form lies if the condition holds or, when `is_outside`, if it does not.
    Interval range = {};
    bool is_outside = false;

    bool means_the_same(const Selector& other) const {
        return condition == other.condition ||
               (!form.is_constant() && form == other.form && range == other.range && is_outside == other.is_outside);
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
    };

    Quantity new_gate(const Selector& selector, const Quantity& value);
    void sum_family(const Quantity& value, const std::vector<Gate>& family);

    Terms& terms_;
    Facts& facts_;
    std::function<bool(Term)> is_impossible_;
    std::vector<ChoiceAtom> atoms_;
    std::deque<Group> groups_;
    std::unordered_map<Polynomial, Group*, MemberHash> group_of_value_;
    std::unordered_map<Symbol, std::pair<Term, const Group*>> gate_of_atom_;
};

} // namespace assay
