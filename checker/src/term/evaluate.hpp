// The meaning of terms: their values under a model.
#pragma once

#include "term/term.hpp"

namespace assay {

// The result of the node's operation on unsigned operand values. The node is not a constant or a variable.
Integer result_of(const Node& node, const std::array<Integer, 3>& operands);

class Evaluator {
public:
    explicit Evaluator(Model model) : model_(std::move(model)) {}

    Integer value(Term term);
    bool holds(Term condition) { return !value(condition).is_zero(); }
    bool holds_all(std::span<const Term> conditions);
    const Model& model() const { return model_; }
    // Gives a value to a variable that nothing evaluated so far depends on.
    void extend(Term variable, Integer value) { model_.emplace(variable, std::move(value)); }

private:
    Integer compute(Term term);

    Model model_;
    TermMap<Integer> values_;
};

} // namespace assay
