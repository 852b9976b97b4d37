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

// The reciprocal that divides remainder * share is cut into two factors. One goes into the share when the plan is
// made and one into the remainder once for each payment. Both results fit 32 bits, so a lane can multiply them.
inline constexpr std::uint64_t share_scale = 37'951;
inline constexpr std::uint64_t remainder_scale = 46'355;
inline constexpr int scale_shift = 44;
static_assert(is_exact_reciprocal(share_scale * remainder_scale, scale_shift, 100'000'000));

// A share of at most 10'000, ready to multiply by.
struct Share {
    std::uint32_t plain;
    std::uint32_t scaled;
};

constexpr Share prepare_share(std::uint32_t share) noexcept {
    return {share, static_cast<std::uint32_t>(share * share_scale)};
}

// A number as 10'000 * quotient + remainder.
template <class Quotient, class Limb>
struct Divided {
    Quotient quotient;
    Limb remainder;
};

// The product of two values below 2^32.
constexpr std::uint64_t multiply_32(std::uint64_t left, std::uint64_t right) noexcept { return left * right; }

// The product of a quotient and a share.
template <Integer Word>
constexpr Word multiply_quotient(Word quotient, std::uint32_t share) noexcept {
    return quotient * share;
}

template <class Quotient, class Limb>
ALIQUOT_INLINE constexpr auto floor_part(const Divided<Quotient, Limb>& magnitude, Share share) noexcept {
    const Limb scaled_remainder = multiply_32(magnitude.remainder, remainder_scale);
    const Limb from_remainder = multiply_32(scaled_remainder, share.scaled) >> scale_shift;
    return multiply_quotient(magnitude.quotient, share.plain) + from_remainder;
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

} // namespace aliquot::detail
