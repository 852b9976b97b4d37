// Products and quotients that are twice as wide as a word. A limb is 64 bits, except in the tests that try every input.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>

#include <cstdint>

namespace aliquot::detail {

template <class Word>
inline constexpr int bits_of = 8 * sizeof(Word);

// `Type` is the compiler's unsigned integer of two limbs, where it has one.
template <class Limb>
struct DoubleOf {};

#ifdef __SIZEOF_INT128__
template <>
struct DoubleOf<std::uint64_t> {
    using Type = Uint128;
};
#endif

template <class Limb>
using Double = typename DoubleOf<Limb>::Type;

template <class Limb>
concept HasDouble = requires { typename Double<Limb>; };

// WebAssembly has the type, but multiplies it in a library call that is slower than four products of halves.
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
#define ALIQUOT_WIDE_MULTIPLY
inline constexpr bool has_wide_multiply = true;
#else
inline constexpr bool has_wide_multiply = false;
#endif

// high * 2^bits + low.
template <class Word>
struct TwoWords {
    Word high;
    Word low;
};

// Each half is still a whole word, so that the product of two fits.
template <class Word>
constexpr TwoWords<Word> halves_of(Word value) noexcept {
    constexpr int half = bits_of<Word> / 2;
    return {value >> half, value & ((Word{1} << half) - Word{1})};
}

// a * b + c + d, which always fits.
template <class Word>
ALIQUOT_INLINE constexpr TwoWords<Word> multiply_add(Word a, Word b, Word c, Word d = 0) noexcept {
    if constexpr (HasDouble<Word> && has_wide_multiply) {
        const Double<Word> sum = Double<Word>{a} * b + c + d;
        return {static_cast<Word>(sum >> bits_of<Word>), static_cast<Word>(sum)};
    } else {
        const auto [a1, a0] = halves_of(a);
        const auto [b1, b0] = halves_of(b);
        const auto [c1, c0] = halves_of(c);
        const auto [d1, d0] = halves_of(d);
        const auto first_row = halves_of(a1 * b0 + c1 + halves_of(a0 * b0 + c0 + d0).high);
        const Word carry = halves_of(a0 * b1 + d1 + first_row.low).high;
        return {a1 * b1 + first_row.high + carry, a * b + c + d};
    }
}

template <class Quotient, class Limb>
struct Divided {
    Quotient quotient;
    Limb remainder;
};

// The dividend is one limb or two.
template <class Word, class Limb>
constexpr Divided<Word, Limb> divide(Word dividend, Limb divisor) noexcept {
    const Word quotient = dividend / divisor;
    return {quotient, static_cast<Limb>(dividend - quotient * divisor)};
}

// One round of long division. The dividend moves up through `high`, which stays below the divisor, and the quotient's
// bits follow it into `low`.
template <class Word>
constexpr TwoWords<Word> divide_one_bit(TwoWords<Word> state, Word divisor) noexcept {
    const auto [high, low] = state;
    const Word next = low >> (bits_of<Word> - 1);
    const Word lacking = divisor - high - next;
    const bool goes_in = high >= lacking;
    return {goes_in ? high - lacking : high + high + next, low + low + Word{goes_in}};
}

// The high word is below the divisor, so the quotient is one word.
template <class Word>
constexpr Divided<Word, Word> divide_long(TwoWords<Word> dividend, Word divisor) noexcept {
    if constexpr (HasDouble<Word>) {
        const auto [quotient, remainder] = divide(Double<Word>{dividend.high} << bits_of<Word> | dividend.low, divisor);
        return {static_cast<Word>(quotient), remainder};
    } else {
        if (dividend.high == 0) {
            return divide(dividend.low, divisor);
        }
        for (int bit = 0; bit < bits_of<Word>; ++bit) {
            dividend = divide_one_bit(dividend, divisor);
        }
        return {dividend.low, dividend.high};
    }
}

// (high * 2^bits + digit) / divisor, for high < divisor < 2^(2 * bits - 1), where a limb has that many bits.
//
// The estimate drops bits - 1 bits from both sides and rounds the divisor up, so it is never too large. That rounding
// adds at most 2^(bits - 1) and the estimate is one limb, so what it leaves fits two limbs and is divided exactly.
template <class Limb>
constexpr Divided<Limb, Double<Limb>> divide_digit(Double<Limb> high, Limb digit, Double<Limb> divisor) noexcept {
    constexpr int bits = bits_of<Limb>;
    const Double<Limb> low = digit;
    const auto estimate = static_cast<Limb>((high + high + (low >> (bits - 1))) / ((divisor >> (bits - 1)) + Limb{1}));
    const auto [more, remainder] = divide((high << bits) + low - estimate * divisor, divisor);
    return {static_cast<Limb>(estimate + more), remainder};
}

// Four limbs by two, where the high pair is below the divisor and the divisor's top bit is clear.
template <class Limb>
constexpr Double<Limb> divide_by_digits(TwoWords<Double<Limb>> dividend, Double<Limb> divisor) noexcept {
    const auto upper = divide_digit(dividend.high, static_cast<Limb>(dividend.low >> bits_of<Limb>), divisor);
    const auto lower = divide_digit(upper.remainder, static_cast<Limb>(dividend.low), divisor);
    return (Double<Limb>{upper.quotient} << bits_of<Limb>)+lower.quotient;
}

} // namespace aliquot::detail
