// Products and quotients that are twice as wide as a word. A limb is 64 bits, except in the tests that try every input.
#pragma once

#include <aliquot/amount.hpp>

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
constexpr TwoWords<Word> multiply_add(Word a, Word b, Word c, Word d = 0) noexcept {
    if constexpr (HasDouble<Word>) {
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

// The high word is below the divisor, so the quotient is one word.
template <class Word>
constexpr Word divide_long(TwoWords<Word> dividend, Word divisor) noexcept {
    auto [high, low] = dividend;
    if constexpr (HasDouble<Word>) {
        return static_cast<Word>((Double<Word>{high} << bits_of<Word> | low) / divisor);
    } else {
        if (high == 0) {
            return low / divisor;
        }
        // The dividend moves up through `high`, and the quotient's bits follow it into `low`.
        for (int bit = 0; bit < bits_of<Word>; ++bit) {
            const Word next = low >> (bits_of<Word> - 1);
            const Word lacking = divisor - high - next;
            const bool goes_in = high >= lacking;
            high = goes_in ? high - lacking : high + high + next;
            low = low + low + Word{goes_in};
        }
        return low;
    }
}

// (high * 2^half + digit) / divisor, for high < divisor < 2^(bits - 1) and a digit of half a word.
//
// The estimate drops half - 1 bits from both sides and rounds the divisor up, so it is never too large. That rounding
// adds at most 2^(half - 1) and the estimate is below 2^half, so what it leaves is below 2^bits and divides exactly.
template <class Word>
constexpr Word divide_digit(Word high, Word digit, Word divisor) noexcept {
    constexpr int half = bits_of<Word> / 2;
    const Word estimate = (high + high + (digit >> (half - 1))) / ((divisor >> (half - 1)) + Word{1});
    return estimate + ((high << half) + digit - estimate * divisor) / divisor;
}

// The same as divide_long for a divisor below 2^(bits - 1), in two steps where there is no wider integer.
template <class Word>
constexpr Word divide_by_digits(TwoWords<Word> dividend, Word divisor) noexcept {
    constexpr int half = bits_of<Word> / 2;
    const auto digits = halves_of(dividend.low);
    const Word upper = divide_digit(dividend.high, digits.high, divisor);
    const Word left = (dividend.high << half) + digits.high - upper * divisor;
    return (upper << half) + divide_digit(left, digits.low, divisor);
}

} // namespace aliquot::detail
