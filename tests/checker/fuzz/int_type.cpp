#include "int_type.hpp"

#include <fmt/core.h>

namespace fuzz {

U128 IntType::wrap(U128 value) const {
    const unsigned spare = 128 - bits;
    return is_signed ? U128(I128(value << spare) >> spare) : value << spare >> spare;
}

std::string IntType::literal(U128 value) const {
    value = wrap(value);
    const I128 number = I128(value);
    if (*this == IntType{} && value <= max()) return std::to_string(int(number));
    if (number > -100'000 && number < 100'000) return fmt::format("{}({})", name(), int(number));
    if (bits <= 64 || value >> 64 == 0) return fmt::format("{}({:#x})", name(), U64(as_unsigned().wrap(value)));
    return fmt::format("{}(U128({:#x}) << 64 | {:#x})", name(), U64(value >> 64), U64(value));
}

IntType common_type(IntType left, IntType right) {
    left = left.promoted();
    right = right.promoted();
    if (left.bits != right.bits) return left.bits > right.bits ? left : right;
    return {left.bits, left.is_signed && right.is_signed};
}

} // namespace fuzz
