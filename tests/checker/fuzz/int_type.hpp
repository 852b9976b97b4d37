// The integer types of generated programs. A value is kept in 128 bits, extended as its type demands.
#pragma once

#include "target/integers.hpp"

#include <string>

namespace fuzz {

struct IntType {
    unsigned bits = 32;
    bool is_signed = true;

    bool operator==(const IntType&) const = default;
    std::string name() const { return (is_signed ? "I" : "U") + std::to_string(bits); }
    IntType as_unsigned() const { return {bits, false}; }
    IntType promoted() const { return bits < 32 ? IntType{} : *this; }
    U128 max() const { return ~U128(0) >> (128 - bits + (is_signed ? 1 : 0)); }
    U128 min() const { return is_signed ? ~max() : 0; }
    U128 wrap(U128 value) const;
    bool less(U128 left, U128 right) const { return is_signed ? I128(left) < I128(right) : left < right; }
    // An expression of exactly this type.
    std::string literal(U128 value) const;
};

// By the usual arithmetic conversions.
IntType common_type(IntType left, IntType right);

} // namespace fuzz
