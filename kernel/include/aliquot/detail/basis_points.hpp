// amount * share / 10'000 toward zero, written once for 64-bit words, 128-bit words and vector lanes.
//
// With amount = 10'000 * quotient + remainder, a part is quotient * share + remainder * share / 10'000. That holds for
// any quotient, so one that is a little too small will do, and is cheaper. The remainder is never negative, so all that
// the sign changes is that the last division rounds up.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/limbs.hpp>
#include <aliquot/shares.hpp>

#include <cstdint>

namespace aliquot::detail {

// x / 10'000 is (x * part_reciprocal) >> part_shift for every x below 3 * 10^9.
inline constexpr int part_shift = 44;
inline constexpr std::uint64_t part_reciprocal = (std::uint64_t{1} << part_shift) / total_shares + 1;

// Added before the shift, this rounds up.
inline constexpr std::uint64_t upward_bias = (total_shares - 1) * part_reciprocal;

// An amount as 10'000 * quotient + remainder. The quotient is in two's complement, and the remainder below 2^15.
template <class Quotient, class Limb>
struct Dividend {
    Quotient quotient;
    // Times part_reciprocal or, in lanes, one of its factors.
    Limb scaled_remainder;
    // All ones for a negative amount, else zero.
    Limb sign;
};

// Lanes have forms of their own.
template <Integer Word>
constexpr Word multiply(Word word, std::uint64_t share) noexcept {
    return word * share;
}

// In two's complement. The share is at most 10'000.
template <class Quotient, class Limb, class Share>
ALIQUOT_INLINE constexpr auto part_for(const Dividend<Quotient, Limb>& amount, const Share& share) noexcept {
    const Limb scaled = multiply(amount.scaled_remainder, share) + (amount.sign & upward_bias);
    return multiply(amount.quotient, share) + (scaled >> part_shift);
}

// A dividend_of adds half of a word's range, which makes the amount unsigned. It multiplies that by the reciprocal,
// keeps the high half of the product without the carries into it, and takes off what the addition gave, rounded up.
template <class Word>
inline constexpr Word half_range = Word{1} << (bits_of<Word> - 1);

template <class Word>
inline constexpr Word reciprocal = ~Word{0} / total_shares;

template <class Word>
inline constexpr Word half_range_quotient = half_range<Word> / total_shares + 1;

ALIQUOT_INLINE constexpr Dividend<std::uint64_t, std::uint64_t> dividend_of(std::int64_t amount) noexcept {
    using Word = std::uint64_t;
    const auto word = static_cast<Word>(amount);
#ifdef ALIQUOT_WIDE_MULTIPLY
    // A signed product needs no addition. For a negative amount it is too large, by less than one.
    const Word quotient = static_cast<Word>(Amount{amount} * std::int64_t{reciprocal<Word>} >> 64) - 1;
#else
    const Word quotient =
        multiply_add<Word>(word + half_range<Word>, reciprocal<Word>, 0).high - half_range_quotient<Word>;
#endif
    // The mask changes nothing. It states the bound that keeps part_reciprocal exact for any share of 16 bits.
    const Word remainder = (word - quotient * total_shares) & 0x7fff;
    return {quotient, remainder * part_reciprocal, sign_mask(amount)};
}

#ifdef __SIZEOF_INT128__
ALIQUOT_INLINE constexpr Dividend<Uint128, std::uint64_t> dividend_of(Amount amount) noexcept {
    using Limb = std::uint64_t;
    constexpr Limb upper = reciprocal<Limb>;
    constexpr auto lower = static_cast<Limb>(reciprocal<Uint128>);
    const Limb high = static_cast<Limb>(amount >> 64) + half_range<Limb>;
    const auto low = static_cast<Limb>(amount);
    const Limb middle = multiply_add<Limb>(high, lower, 0).high + multiply_add<Limb>(low, upper, 0).high;
    const Uint128 quotient = Uint128{high} * upper + middle - half_range_quotient<Uint128>;
    const Limb remainder = low - static_cast<Limb>(quotient) * total_shares;
    // As above. After the multiply, the mask also keeps g++ from multiplying by the constant again for each share.
    constexpr Limb mask = (Limb{1} << 46) - 1;
    return {quotient, remainder * part_reciprocal & mask, static_cast<Limb>(sign_mask(amount))};
}
#endif

} // namespace aliquot::detail
