// Signs and magnitudes, without a branch.
#pragma once

#include <aliquot/amount.hpp>

#include <cstdint>

// Generic code must be inlined into each vector path, to be compiled for that path's instructions.
#define ALIQUOT_INLINE __attribute__((always_inline))

namespace aliquot::detail {

// All ones for a negative value, else zero.
constexpr std::uint64_t sign_mask(std::int64_t value) noexcept { return static_cast<std::uint64_t>(value >> 63); }

#ifdef __SIZEOF_INT128__
constexpr Uint128 sign_mask(Amount value) noexcept { return static_cast<Uint128>(value >> 127); }
#endif

// Negates in two's complement where the mask is all ones. Words are unsigned, so the least amount has a magnitude.
template <class Word>
ALIQUOT_INLINE constexpr Word negate_if(const Word& mask, const Word& value) noexcept {
    return (value ^ mask) - mask;
}

// The unsigned word of the same width.
template <class Signed>
using Magnitude = decltype(sign_mask(Signed{}));

template <class Signed>
constexpr Magnitude<Signed> magnitude_of(Signed value) noexcept {
    return negate_if(sign_mask(value), static_cast<Magnitude<Signed>>(value));
}

template <class Signed>
constexpr Signed with_sign_of(Signed value, Magnitude<Signed> magnitude) noexcept {
    return static_cast<Signed>(negate_if(sign_mask(value), magnitude));
}

} // namespace aliquot::detail
