// amount * weight / sum, rounded down or to the nearest, for every rule on weights.
//
// A quotient that serves many products is worked out once, as a Ratio. One that serves a single product is divided.
#pragma once

#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/limbs.hpp>

#include <type_traits>

namespace aliquot::detail {

// A sum of zero only ever divides zero, which any other divisor leaves zero.
template <class Word>
constexpr Word as_divisor(Word sum) noexcept {
    return sum == 0 ? Word{1} : sum;
}

// A quotient in fixed point, rounded down, with `Places` limbs after the point.
template <class Whole, class Limb, int Places>
struct Ratio {
    Whole whole;
    Limb places[static_cast<unsigned>(Places)];
};

template <int Places, class Whole, class Limb>
constexpr Ratio<Whole, Limb, Places> ratio_of(Whole numerator, Limb denominator) noexcept {
    auto [whole, remainder] = divide(numerator, denominator);
    Ratio<Whole, Limb, Places> ratio{whole, {}};
    for (Limb& place : ratio.places) {
        const auto divided = divide_long<Limb>({remainder, 0}, denominator);
        place = divided.quotient;
        remainder = divided.remainder;
    }
    return ratio;
}

// (factor * limb + carry + bias) without its lowest limb. The factor and the carry are one limb or two.
template <class Factor, class Limb>
ALIQUOT_INLINE constexpr Factor multiply_place(Factor factor, Limb limb, Factor carry, Limb bias) noexcept {
    const Limb from_low = multiply_add(static_cast<Limb>(factor), limb, static_cast<Limb>(carry), bias).high;
    if constexpr (std::is_same_v<Factor, Limb>) {
        return from_low;
    } else {
        return (factor >> bits_of<Limb>)*limb + (carry >> bits_of<Limb>)+from_low;
    }
}

enum class Rounding : bool { down, nearest };

// factor * ratio, exactly rounded. For `nearest`, halves go up and the factor is at most 2^(its bits - 1).
//
// This takes one more place than the factor has limbs, and rounds that place up. So the product is too large by at
// most 2^-64, or half of that for `nearest`. The exact one is a multiple of 1 / denominator, or half of that once a
// half is added, so the excess cannot reach the next integer.
template <Rounding Round, class Whole, class Limb, int Places, class Factor>
ALIQUOT_INLINE constexpr auto times(const Ratio<Whole, Limb, Places>& ratio, Factor factor) noexcept {
    constexpr Limb half = Round == Rounding::nearest ? Limb{1} << (bits_of<Limb> - 1) : Limb{0};
    constexpr int last = std::is_same_v<Factor, Limb> ? 1 : 2;
    // A place is never all ones, since a limb holds the denominator.
    Factor carry = multiply_place(factor, ratio.places[last] + Limb{1}, Factor{0}, Limb{0});
    if constexpr (last == 2) {
        carry = multiply_place(factor, ratio.places[1], carry, Limb{0});
    }
    return ratio.whole * factor + multiply_place(factor, ratio.places[0], carry, half);
}

// amount * weight - floor * sum, which is below the sum, so that the low limbs decide it.
template <class Word, class Limb>
constexpr Limb remainder_of(Word amount, Limb weight, Word floor, Limb sum) noexcept {
    return static_cast<Limb>(amount) * weight - static_cast<Limb>(floor) * sum;
}

// amount * weight / sum to the nearest unit, halves up, for weight <= sum.
template <class Limb, class Word>
ALIQUOT_INLINE constexpr Word nearest_share(Word amount, Limb weight, Limb sum) noexcept {
    const Limb divisor = as_divisor(sum);
    if constexpr (!std::is_same_v<Word, Limb>) {
        const auto [quotient, remainder] = divide(amount, divisor);
        return quotient * weight + nearest_share(remainder, weight, sum);
    } else {
        return divide_long(multiply_add(amount, weight, divisor >> 1), divisor).quotient;
    }
}

// A function from an amount to its nearest_share. A sum of two limbs, and then the amount too, has its top bit clear.
template <class Limb, class Weight>
ALIQUOT_INLINE constexpr auto nearest_shares_by(Weight weight, Weight sum) noexcept {
    if constexpr (std::is_same_v<Weight, Limb>) {
        return [=](auto amount) ALIQUOT_INLINE { return nearest_share(amount, weight, sum); };
    } else {
        // Long division is slow, so it is done once, for a ratio with all but one bit after the point. That gives a
        // share or one less, and the division that decides between them is short.
        constexpr int point = bits_of<Weight> - 1;
        const Weight divisor = as_divisor(sum);
        const Weight ratio = divide_by_digits<Limb>({weight >> 1, weight << point}, divisor);
        return [=](Weight amount) ALIQUOT_INLINE -> Weight {
            const Weight estimate = multiply_add<Weight>(amount + amount, ratio, Weight{1} << point).high;
            return estimate + (amount * weight + (divisor >> 1) - estimate * divisor) / divisor;
        };
    }
}

} // namespace aliquot::detail
