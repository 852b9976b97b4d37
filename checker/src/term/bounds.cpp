#include "term/bounds.hpp"

#include <algorithm>

namespace assay {
namespace {

// Moves the interval into the window by a multiple of 2^width, or gives the window if it straddles an edge.
Interval fit(const Interval& exact, const Interval& window, unsigned width) {
    if (window.contains(exact)) return exact;
    const Interval moved = exact + -((exact.low - window.low) >> width << width);
    return window.contains(moved) ? moved : window;
}

Interval shift_down(const Interval& range, unsigned least, unsigned most) {
    return hull({range.low >> least, range.high >> least}, {range.low >> most, range.high >> most});
}

Bounds bounds_of_comparison(const Interval& a, const Interval& b) {
    const Interval result{a.high < b.low, a.low < b.high};
    return bounds_from(result, result, 1, 0);
}

Bounds bounds_of_shift(const Node& node) {
    const Bounds& a = node.operand[0]->bounds;
    const Interval& count = node.operand[1]->bounds.as_unsigned;
    const auto least = unsigned(std::min<Integer>(count.low, node.width).low_word());
    const auto most = unsigned(std::min<Integer>(count.high, node.width).low_word());
    if (node.op == Op::shl) {
        const Interval factor{Integer::power_of_two(least), Integer::power_of_two(most)};
        return bounds_from(a.as_unsigned * factor, a.as_signed * factor, node.width, a.trailing_zeros + least);
    }
    const Interval result = shift_down(node.op == Op::lshr ? a.as_unsigned : a.as_signed, least, most);
    return bounds_from(result, result, node.width, a.trailing_zeros - std::min(a.trailing_zeros, most));
}

// How far into a branch of a choice its condition is followed.
constexpr unsigned branch_depth = 3;

bool is_empty(const Bounds& bounds) { return bounds.as_unsigned.is_empty() || bounds.as_signed.is_empty(); }

bool uses(Term term, Term part, unsigned depth) {
    const auto goes_on = [&](Term operand) { return uses(operand, part, depth - 1); };
    return term == part || (depth != 0 && term->op != Op::ite && std::ranges::any_of(term->operands(), goes_on));
}

// The term's bounds on the inputs where each of `known` is within the bounds that go with it.
Bounds bounds_given(Term term, std::span<const std::pair<Term, Bounds>> known, unsigned depth) {
    if (const auto found = std::ranges::find(known, term, &std::pair<Term, Bounds>::first); found != known.end())
        return found->second;
    if (std::ranges::none_of(known, [&](const auto& each) { return uses(term, each.first, depth); }))
        return term->bounds;
    Node narrowed = *term;
    std::array<Node, 2> operands;
    for (unsigned index = 0; index < term->arity; ++index) {
        operands[index].width = term->operand[index]->width;
        operands[index].bounds = bounds_given(term->operand[index], known, depth - 1);
        narrowed.operand[index] = &operands[index];
    }
    const Bounds bounds = bounds_of_operation(narrowed);
    return is_empty(bounds) ? term->bounds : bounds;
}

// A branch's bounds on the inputs that take it, as in `x > 0 ? total + x : total`.
Bounds bounds_of_branch(Term branch, Term condition, bool holds) {
    const auto [a, b, unused] = condition->operand;
    if (condition->op == Op::bit_not) return bounds_of_branch(branch, a, !holds);
    if (condition->op != Op::ult && condition->op != Op::slt) return branch->bounds;
    const auto reading = condition->op == Op::slt ? &Bounds::as_signed : &Bounds::as_unsigned;
    // least + gap <= greatest
    const Term least = holds ? a : b;
    const Term greatest = holds ? b : a;
    const int gap = holds ? 1 : 0;
    const Interval& low = least->bounds.*reading;
    const Interval& high = greatest->bounds.*reading;
    std::vector<std::pair<Term, Bounds>> known;
    const auto narrow = [&](Term side, const Interval& range) {
        if (range == side->bounds.*reading || range.is_empty() || !uses(branch, side, branch_depth)) return;
        const Interval& other = condition->op == Op::slt ? side->bounds.as_unsigned : side->bounds.as_signed;
        const Bounds bounds = bounds_from(range, other, side->width, side->bounds.trailing_zeros);
        if (!is_empty(bounds)) known.emplace_back(side, bounds);
    };
    narrow(least, {low.low, std::min(low.high, high.high - gap)});
    narrow(greatest, {std::max(high.low, low.low + gap), high.high});
    return bounds_given(branch, known, branch_depth);
}

Bounds bounds_of_choice(const Node& node) {
    const Bounds then = bounds_of_branch(node.operand[1], node.operand[0], true);
    const Bounds otherwise = bounds_of_branch(node.operand[2], node.operand[0], false);
    return bounds_from(hull(then.as_unsigned, otherwise.as_unsigned), hull(then.as_signed, otherwise.as_signed),
                       node.width, std::min(then.trailing_zeros, otherwise.trailing_zeros));
}

} // namespace

Bounds bounds_of_value(const Integer& value, unsigned width) {
    return {Interval::point(value), Interval::point(value.wrap_signed(width)),
            value.is_zero() ? width : value.trailing_zeros()};
}

Bounds bounds_from(const Interval& first, const Interval& second, unsigned width, unsigned trailing_zeros) {
    if (trailing_zeros >= width) return bounds_of_value(0, width);
    const Interval unsigned_window = Interval::of_unsigned(width);
    const Interval signed_window = Interval::of_signed(width);
    Bounds bounds{intersect(fit(first, unsigned_window, width), fit(second, unsigned_window, width)),
                  intersect(fit(first, signed_window, width), fit(second, signed_window, width)), trailing_zeros};
    bounds.as_unsigned = intersect(bounds.as_unsigned, fit(bounds.as_signed, unsigned_window, width));
    bounds.as_signed = intersect(bounds.as_signed, fit(bounds.as_unsigned, signed_window, width));
    return bounds;
}

Bounds bounds_of_operation(const Node& node) {
    const unsigned width = node.width;
    const Bounds& a = node.operand[0]->bounds;
    const Bounds& b = node.operand[node.arity > 1 ? 1 : 0]->bounds;
    const Interval& x = a.as_unsigned;
    const Interval& y = b.as_unsigned;
    const unsigned common_zeros = std::min(a.trailing_zeros, b.trailing_zeros);
    const auto within = [width](const Interval& range, unsigned zeros = 0) {
        return bounds_from(range, range, width, zeros);
    };
    const auto smear = [&] { return Integer::all_ones(std::max(x.high, y.high).bit_length()); };
    switch (node.op) {
    case Op::add: return bounds_from(x + y, a.as_signed + b.as_signed, width, common_zeros);
    case Op::sub: return bounds_from(x - y, a.as_signed - b.as_signed, width, common_zeros);
    case Op::mul: return bounds_from(x * y, a.as_signed * b.as_signed, width, a.trailing_zeros + b.trailing_zeros);
    case Op::udiv:
        if (y.low.is_zero()) break;
        return within({floor_div(x.low, y.high), floor_div(x.high, y.low)});
    case Op::urem: return within({0, y.low.is_zero() ? x.high : std::min(x.high, y.high - 1)});
    case Op::bit_and: return within({0, std::min(x.high, y.high)}, std::max(a.trailing_zeros, b.trailing_zeros));
    case Op::bit_or: return within({std::max(x.low, y.low), smear()}, common_zeros);
    case Op::bit_xor: return within({0, smear()}, common_zeros);
    case Op::bit_not: return bounds_from(Interval::point(-1) - x, Interval::point(-1) - a.as_signed, width, 0);
    case Op::shl:
    case Op::lshr:
    case Op::ashr: return bounds_of_shift(node);
    case Op::concat: {
        const unsigned low_width = node.operand[1]->width;
        return within(x * Integer::power_of_two(low_width) + y,
                      b.trailing_zeros + (b.trailing_zeros == low_width ? a.trailing_zeros : 0));
    }
    case Op::extract:
        return bounds_from(shift_down(x, node.low_bit, node.low_bit),
                           shift_down(a.as_signed, node.low_bit, node.low_bit), width,
                           a.trailing_zeros - std::min(a.trailing_zeros, node.low_bit));
    case Op::zext: return within(x, a.trailing_zeros);
    case Op::sext: return within(a.as_signed, a.trailing_zeros);
    case Op::ite: return bounds_of_choice(node);
    case Op::eq: return within({0, !intersect(x, y).is_empty() && !intersect(a.as_signed, b.as_signed).is_empty()});
    case Op::ult: return bounds_of_comparison(x, y);
    case Op::slt: return bounds_of_comparison(a.as_signed, b.as_signed);
    case Op::constant:
    case Op::variable: break;
    }
    return within(Interval::of_unsigned(width));
}

} // namespace assay
