// Finds out which conditions say the same, so that choices on them become the same atom.
#include "integer/translation.hpp"

#include <algorithm>

namespace assay {

Selector Translation::selector(Term condition) {
    const auto [bare, holds] = split_sign(condition);
    if (!holds) return selector(bare).negated(terms_);
    if (const std::optional<bool> known = truth_(bare)) return {bare, terms_.truth(*known)};
    if (!is_connective(bare)) return comparison_selector(bare);
    Selector whole{bare, connective_meaning(bare)};
    for (const Term operand : bare->operands()) {
        if (bare->op == Op::bit_and && !is_connective(operand))
            std::ranges::move(selector(operand).if_true, std::back_inserter(whole.if_true));
    }
    return whole;
}

Term Translation::connective_meaning(Term condition) {
    if (const auto found = connective_meanings_.find(condition); found != connective_meanings_.end())
        return found->second;
    std::array<Term, 3> operands{};
    std::ranges::transform(condition->operands(), operands.begin(),
                           [this](Term each) { return selector(each).meaning; });
    return connective_meanings_.emplace(condition, terms_.rebuild(condition, operands)).first->second;
}

Selector Translation::comparison_selector(Term condition) {
    const Comparison comparison = compare(condition);
    if (const std::optional<bool> known = comparison.truth()) return {condition, terms_.truth(*known)};
    const Quantity& quantity = comparison.quantity;
    if (quantity.polynomial.is_constant()) return {condition, condition};
    if (!comparison.is_equality) return inequality_selector(condition, quantity);
    const NormalForm normal(quantity.polynomial);
    const Interval value = normal.to_form(Interval::point(0));
    if (value.is_empty()) return {condition, terms_.truth(false)};
    // To be equal to an end of its range is an inequality.
    Selector selector = quantity.range.low.is_zero()    ? inequality_selector(condition, quantity * -1)
                        : quantity.range.high.is_zero() ? inequality_selector(condition, quantity)
                                                        : Selector{condition, condition};
    selector.meaning = zero_spellings_.try_emplace(normal.form + -value.low, selector.meaning).first->second;
    return selector;
}

// For a condition that holds exactly where the margin is at least zero.
Selector Translation::inequality_selector(Term condition, const Quantity& margin) {
    const NormalForm normal(margin.polynomial);
    // Either this or its opposite says that the form is at least some number.
    const bool is_opposite = normal.scale.sign() < 0;
    const Integer offset = is_opposite ? -1 - normal.offset : normal.offset;
    const Polynomial statement = normal.form + floor_div(offset, abs(normal.scale));
    const auto oriented = [&](Term each) { return is_opposite ? terms_.bit_not(each) : each; };
    const Term meaning = oriented(sign_spellings_.try_emplace(statement, oriented(condition)).first->second);
    return {condition, meaning, {margin}, {Quantity::number(-1) - margin}};
}

} // namespace assay
