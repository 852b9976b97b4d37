#include "term/evaluate.hpp"

#include <algorithm>
#include <stdexcept>

namespace assay {

Integer result_of(const Node& node, const std::array<Integer, 3>& operands) {
    const auto& [a, b, c] = operands;
    const unsigned width = node.width;
    const unsigned operand_width = node.operand[0]->width;
    const auto count = [&] { return unsigned(std::min<Integer>(operands[1], width).low_word()); };
    switch (node.op) {
    case Op::add: return (a + b).wrap(width);
    case Op::sub: return (a - b).wrap(width);
    case Op::mul: return (a * b).wrap(width);
    case Op::udiv: return b.is_zero() ? Integer::all_ones(width) : floor_div(a, b);
    case Op::urem: return b.is_zero() ? a : floor_mod(a, b);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::bit_not: return Integer::all_ones(width) - a;
    case Op::shl: return (a << count()).wrap(width);
    case Op::lshr: return a >> count();
    case Op::ashr: return (a.wrap_signed(width) >> count()).wrap(width);
    case Op::concat: return (a << node.operand[1]->width) + b;
    case Op::extract: return (a >> node.low_bit).wrap(width);
    case Op::zext: return a;
    case Op::sext: return a.wrap_signed(operand_width).wrap(width);
    case Op::ite: return a.is_zero() ? c : b;
    case Op::eq: return a == b;
    case Op::ult: return a < b;
    case Op::slt: return a.wrap_signed(operand_width) < b.wrap_signed(operand_width);
    case Op::constant:
    case Op::variable: break;
    }
    throw std::logic_error("a leaf has no operation to apply");
}

Integer Evaluator::value(Term term) {
    if (term->is_constant()) return term->value();
    if (const auto found = values_.find(term); found != values_.end()) return found->second;
    return values_.emplace(term, compute(term)).first->second;
}

bool Evaluator::holds_all(std::span<const Term> conditions) {
    return std::ranges::all_of(conditions, [this](Term condition) { return holds(condition); });
}

Integer Evaluator::compute(Term term) {
    if (term->op == Op::variable) {
        // Every engine relies on a variable's bounds, so no model may step outside them.
        const auto& [range, signed_range, zeros] = term->bounds;
        const auto found = model_.find(term);
        const unsigned spacing = range.high > UINT32_MAX ? 32 : 14;
        const Integer value = found != model_.end() ? found->second
                              : term->has_address   ? Integer(term->id) << spacing
                                                    : 0;
        return range.contains(value) ? value >> zeros << zeros : range.low;
    }
    if (term->op == Op::ite) return value(term->operand[holds(term->operand[0]) ? 1 : 2]);
    std::array<Integer, 3> operands{value(term->operand[0])};
    if (term->op == Op::bit_and && operands[0].is_zero()) return 0;
    if (term->arity > 1) operands[1] = value(term->operand[1]);
    return result_of(*term, operands);
}

} // namespace assay
