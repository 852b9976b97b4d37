// The `monotone` rule: cut the list in two, round the first half's share to the nearest unit, and repeat in each half.
#pragma once

#include <aliquot/detail/ratio.hpp>

#include <cstddef>

namespace aliquot::detail {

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

// Hands a load down to `count` recipients, in order. first_half(begin, middle, load) says how much of a list's load
// goes to the recipients from `begin` to before `middle`, and arrive(recipient, load) ends a descent.
template <class Load, class FirstHalf, class Arrive>
ALIQUOT_INLINE constexpr void halve(std::size_t count, Load load, const FirstHalf& first_half,
                                    const Arrive& arrive) noexcept {
    // The second halves that wait their turn. Each is at most half as long as the one before.
    std::size_t ends[bits_of<std::size_t>];
    Load loads[bits_of<std::size_t>];
    std::size_t waiting = 0;
    std::size_t begin = 0;
    std::size_t end = count;
    while (true) {
        while (end - begin > 2) {
            const std::size_t middle = end - (end - begin) / 2;
            const Load first = first_half(begin, middle, load);
            ends[waiting] = end;
            loads[waiting++] = load - first;
            end = middle;
            load = first;
        }
        if (end - begin == 2) {
            const Load first = first_half(begin, begin + 1, load);
            arrive(begin, first);
            load = load - first;
        }
        arrive(end - 1, load);
        if (waiting == 0) {
            return;
        }
        begin = end;
        end = ends[--waiting];
        load = loads[waiting];
    }
}

template <class Weight, class Weights>
ALIQUOT_INLINE constexpr Weight sum_between(const Weights& weights, std::size_t begin, std::size_t end) noexcept {
    Weight sum = 0;
    for (std::size_t recipient = begin; recipient < end; ++recipient) {
        sum += static_cast<Weight>(weights[recipient]);
    }
    return sum;
}

// The money of some recipients, and what their weights sum to.
template <class Weight, class Money>
struct Weighed {
    Weight sum;
    Money money;

    ALIQUOT_INLINE constexpr Weighed operator-(const Weighed& other) const noexcept {
        return {sum - other.sum, money - other.money};
    }
};

// Divides at each cut, so it needs nothing prepared. `Money` is a magnitude or an Interval.
template <class Limb, class Weights, class Weight, class Money, class Pay>
ALIQUOT_INLINE constexpr void split_by_halving(const Weights& weights, std::size_t count, Weight sum, Money money,
                                               const Pay& pay) noexcept {
    using Load = Weighed<Weight, Money>;
    const auto first_half = [&](std::size_t begin, std::size_t middle, Load both) ALIQUOT_INLINE {
        const auto first = sum_between<Weight>(weights, begin, middle);
        return Load{first, share_of(both.money, nearest_shares_by<Limb>(first, both.sum))};
    };
    halve(count, Load{sum, money}, first_half,
          [&](std::size_t recipient, Load load) ALIQUOT_INLINE { pay(recipient, part_of(load.money)); });
}

} // namespace aliquot::detail
