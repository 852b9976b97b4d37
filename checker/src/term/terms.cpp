// Storing terms. Their simplification is in rewrites.cpp.
#include "term/terms.hpp"

#include "support/hash.hpp"
#include "term/bounds.hpp"
#include "term/evaluate.hpp"

#include <algorithm>
#include <bit>

namespace assay {
namespace {

// Operations are pushed into trees of constants up to this size.
constexpr unsigned most_choices = 200;

bool has_many_runs(const Integer& mask) {
    constexpr int most_edges = 16;
    return std::popcount((mask ^ (mask >> 1)).low_word()) > most_edges;
}

} // namespace

std::size_t Terms::Hash::operator()(Term term) const {
    std::size_t hash = mix_hash(std::size_t(term->op) << 32 | term->width, std::size_t(term->low_bit) << 40);
    for (const Term operand : term->operands()) hash = mix_hash(hash, operand->id);
    return mix_hash(term->is_constant() ? mix_hash(hash, term->value().hash()) : hash, 0);
}

bool Terms::Equal::operator()(Term a, Term b) const {
    return a->op == b->op && a->width == b->width && a->operand == b->operand && a->low_bit == b->low_bit &&
           (!a->is_constant() || a->value() == b->value());
}

Terms::Terms() : false_(constant(1, 0)), true_(constant(1, 1)) {}

Term Terms::store(Node node) {
    node.id = unsigned(nodes_.size());
    const Term term = &nodes_.emplace_back(std::move(node));
    if (term->op != Op::variable) unique_.insert(term);
    return term;
}

Term Terms::constant(unsigned width, const Integer& value) {
    Node node;
    node.width = width;
    node.bounds.as_unsigned.low = value.wrap(width);
    if (const auto found = unique_.find(&node); found != unique_.end()) return *found;
    node.bounds = bounds_of_value(node.value(), width);
    node.choices = 1;
    return store(std::move(node));
}

Term Terms::variable(unsigned width, bool prefers_signed) {
    Node node;
    node.op = Op::variable;
    node.width = width;
    node.prefers_signed = prefers_signed;
    node.bounds = {Interval::of_unsigned(width), Interval::of_signed(width), 0};
    return store(std::move(node));
}

Term Terms::address(const Interval& range, std::uint64_t alignment) {
    Node node;
    node.op = Op::variable;
    node.width = 64;
    node.has_address = true;
    const Interval aligned = unscale(range, alignment) * Integer(alignment);
    node.bounds = bounds_from(aligned, aligned, node.width, std::countr_zero(alignment));
    return store(std::move(node));
}

Term Terms::make(Op op, unsigned width, std::initializer_list<Term> operands, unsigned low_bit) {
    Node node;
    node.op = op;
    node.width = width;
    node.low_bit = low_bit;
    for (const Term operand : operands) {
        node.operand[node.arity++] = operand;
        node.depth = std::max(node.depth, operand->depth + 1);
        node.has_product |= width > 1 && (operand->has_product || op == Op::mul || op == Op::udiv || op == Op::urem);
        node.has_address |= operand->has_address && width > 1;
    }
    if (std::ranges::all_of(operands, &Node::is_constant)) {
        std::array<Integer, 3> values;
        std::ranges::transform(operands, values.begin(), &Node::value);
        return constant(width, result_of(node, values));
    }
    if (const auto found = unique_.find(&node); found != unique_.end()) return *found;
    node.bounds = bounds_of_operation(node);
    if (node.bounds.as_unsigned.is_point()) return constant(width, node.value());
    if (op == Op::bit_and && node.operand[1]->is_constant() && has_many_runs(node.operand[1]->value())) {
        const Term masked = node.operand[0];
        sieved_.insert(masked->op == Op::lshr ? masked->operand[0] : masked);
    }
    if (op == Op::lshr && node.operand[1]->is_constant())
        shifted_down_.emplace(node.operand[0], node.operand[1]->value());
    const auto may_be_packed = [](Term branch) { return branch->is_packed || branch->is_constant(); };
    node.is_packed =
        op == Op::concat || (op == Op::ite && may_be_packed(node.operand[1]) && may_be_packed(node.operand[2]));
    if (op == Op::ite && node.operand[1]->choices != 0 && node.operand[2]->choices != 0) {
        const unsigned choices = node.operand[1]->choices + node.operand[2]->choices;
        if (choices <= most_choices) node.choices = std::uint16_t(choices);
    }
    return store(std::move(node));
}

Term Terms::rebuild(Term original, const std::array<Term, 3>& operands) {
    if (operands == original->operand) return original;
    switch (original->op) {
    case Op::bit_not: return bit_not(operands[0]);
    case Op::extract: return extract(operands[0], original->low_bit, original->width);
    case Op::zext: return zext(operands[0], original->width);
    case Op::sext: return sext(operands[0], original->width);
    case Op::ite: return ite(operands[0], operands[1], operands[2]);
    default: return binary(original->op, operands[0], operands[1]);
    }
}

bool Terms::is_low_limb(Term term) const {
    return term->op == Op::extract && term->low_bit == 0 && shifted_down_.contains({term->operand[0], term->width});
}

Term Terms::all(std::span<const Term> conditions) {
    Term result = true_;
    for (const Term condition : conditions) result = bit_and(result, condition);
    return result;
}

Term Terms::resize(Term a, unsigned width, bool is_signed) {
    if (width <= a->width) return extract(a, 0, width);
    return is_signed ? sext(a, width) : zext(a, width);
}

} // namespace assay
