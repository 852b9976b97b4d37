// The `monotone` rule: cut the list in two, round the first half's share to the nearest unit, and repeat in each half.
#pragma once

#include <aliquot/detail/ratio.hpp>

#include <cstddef>

namespace aliquot::detail {

// A list from `begin`, of weight `sum`, whose first half ends before `middle` and weighs `first`.
template <class Weight>
struct Cut {
    std::size_t begin;
    std::size_t middle;
    Weight first;
    Weight sum;
};

// A lifetime total, before and after a payment. Both go down the cuts together, and a part is their difference.
template <class Word>
struct Interval {
    Word before;
    Word after;

    constexpr Interval operator-(const Interval& other) const noexcept {
        return {before - other.before, after - other.after};
    }
};

template <class Word, class Share>
ALIQUOT_INLINE constexpr Word share_of(Word money, const Share& share) noexcept {
    return share(money);
}

template <class Word, class Share>
ALIQUOT_INLINE constexpr Interval<Word> share_of(Interval<Word> money, const Share& share) noexcept {
    return {share(money.before), share(money.after)};
}

template <class Word>
constexpr Word part_of(Word money) noexcept {
    return money;
}

template <class Word>
constexpr Word part_of(Interval<Word> money) noexcept {
    return money.after - money.before;
}

// Hands money down to the recipients from `begin` to before `end`, whose weights come to `sum`. first_half(cut, money)
// says what the first half gets, and arrive(recipient, money) ends a descent. Each call halves the list, so the
// recursion is no deeper than a size_t has bits.
template <class Weights, class Weight, class Money, class FirstHalf, class Arrive>
constexpr void halve(const Weights& weights, std::size_t begin, std::size_t end, Weight sum, Money money,
                     const FirstHalf& first_half, const Arrive& arrive) noexcept {
    while (end - begin > 1) {
        Cut<Weight> cut{begin, end - (end - begin) / 2, 0, sum};
        for (std::size_t recipient = begin; recipient < cut.middle; ++recipient) {
            cut.first += static_cast<Weight>(weights[recipient]);
        }
        const Money first = first_half(cut, money);
        if (cut.middle - begin == 1) {
            arrive(begin, first);
        } else {
            halve(weights, begin, cut.middle, cut.first, first, first_half, arrive);
        }
        begin = cut.middle;
        sum -= cut.first;
        money = money - first;
    }
    arrive(begin, money);
}

// Divides at each cut, so it needs nothing prepared. `Money` is a magnitude or an Interval.
template <class Limb, class Weights, class Weight, class Money, class Pay>
constexpr void split_by_halving(const Weights& weights, Weight sum, Money money, const Pay& pay) noexcept {
    const auto first_half = [](const Cut<Weight>& cut, Money held) ALIQUOT_INLINE {
        return share_of(held, [&](auto amount) { return nearest_share<Limb>(amount, cut.first, cut.sum); });
    };
    halve(weights, 0, weights.size(), sum, money, first_half,
          [&](std::size_t recipient, Money held) { pay(recipient, part_of(held)); });
}

} // namespace aliquot::detail
