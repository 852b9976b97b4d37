// floor(magnitude * share / 10'000), written once for 64-bit words, 128-bit words and vector lanes.
//
// With magnitude = 10'000 * quotient + remainder, a part is quotient * share + remainder * share / 10'000.
// Nothing overflows: quotient * share <= magnitude, and remainder * share < 10^8.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/shares.hpp>

#include <cstdint>

// Generic code must be inlined into each vector path, to be compiled for that path's instructions.
#define ALIQUOT_INLINE __attribute__((always_inline))

namespace aliquot::detail {

// x / 10'000 is (x * multiplier) >> shift for every x below `limit`, if this holds.
consteval bool is_exact_reciprocal(std::uint64_t multiplier, int shift, std::uint64_t limit) {
    const std::uint64_t power = std::uint64_t{1} << shift;
    return multiplier * total_shares >= power && multiplier * total_shares - power <= power / limit;
}

// Divides remainder * share by 10'000.
inline constexpr std::uint64_t part_reciprocal = 1'759'218'605;
inline constexpr int part_shift = 44;
static_assert(is_exact_reciprocal(part_reciprocal, part_shift, 100'000'000));

// A number as 10'000 * quotient + remainder.
template <class Quotient, class Limb>
struct Divided {
    Quotient quotient;
    Limb remainder;
};

// quotient * share.
template <Integer Word>
constexpr Word multiply_quotient(Word quotient, std::uint32_t share) noexcept {
    return quotient * share;
}

// remainder * share * part_reciprocal.
constexpr std::uint64_t multiply_remainder(std::uint64_t remainder, std::uint32_t share) noexcept {
    return remainder * part_reciprocal * share;
}

// The share is at most 10'000.
template <class Quotient, class Limb, class Share>
ALIQUOT_INLINE constexpr auto floor_part(const Divided<Quotient, Limb>& magnitude, const Share& share) noexcept {
    const Limb from_remainder = multiply_remainder(magnitude.remainder, share) >> part_shift;
    return multiply_quotient(magnitude.quotient, share) + from_remainder;
}

constexpr Divided<std::uint64_t, std::uint64_t> divide(std::uint64_t magnitude) noexcept {
    return {magnitude / total_shares, magnitude % total_shares};
}

#ifdef __SIZEOF_INT128__
// By 64-bit limbs, since a 128-bit division is a slow library call.
constexpr Divided<Uint128, std::uint64_t> divide(Uint128 magnitude) noexcept {
    constexpr Uint128 base = Uint128{1} << 64;
    constexpr auto base_quotient = static_cast<std::uint64_t>(base / total_shares);
    constexpr auto base_remainder = static_cast<std::uint64_t>(base % total_shares);

    const auto high = divide(static_cast<std::uint64_t>(magnitude >> 64));
    const auto low = divide(static_cast<std::uint64_t>(magnitude));
    // Left to divide: high.remainder * base + the low limb. That is below 10'000 * base, so its quotient is one limb.
    const auto carry = divide(high.remainder * base_remainder + low.remainder);
    const std::uint64_t low_quotient = high.remainder * base_quotient + low.quotient + carry.quotient;
    return {high.quotient * base + low_quotient, carry.remainder};
}
#endif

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
