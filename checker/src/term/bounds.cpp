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
    case Op::ite: {
        const Bounds& c = node.operand[2]->bounds;
        return bounds_from(hull(y, c.as_unsigned), hull(b.as_signed, c.as_signed), width,
                           std::min(b.trailing_zeros, c.trailing_zeros));
    }
    case Op::eq: return within({0, !intersect(x, y).is_empty() && !intersect(a.as_signed, b.as_signed).is_empty()});
    case Op::ult: return bounds_of_comparison(x, y);
    case Op::slt: return bounds_of_comparison(a.as_signed, b.as_signed);
    case Op::constant:
    case Op::variable: break;
    }
    return within(Interval::of_unsigned(width));
}

} // namespace assay
