// The six rules, for either way to hold weights. A magnitude is zero if the weights all are.
#pragma once

#include <aliquot/detail/fast_cases.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/ranking.hpp>
#include <aliquot/detail/ratio.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/shares.hpp>

#include <cstddef>

namespace aliquot::detail {

// Calls take(recipient, floor) for the first `count`, and gives what they leave of the magnitude, as a `Rest`. Each
// floor loses less than a unit, and that of a zero weight nothing. So the dust, which is what all of them leave, is
// zero or below the number of other weights, and one limb is enough for it.
template <class Rest, class Weights, class Count, class Word, class Take>
ALIQUOT_INLINE constexpr Rest take_floors(const Weights& weights, Count count, Word magnitude,
                                          const Take& take) noexcept {
    const auto floor_of = weights.floors_of(magnitude);
    auto rest = static_cast<Rest>(magnitude);
    for_each_of(count, [&](std::size_t recipient) ALIQUOT_INLINE {
        const Word floor = floor_of(recipient);
        rest -= static_cast<Rest>(floor);
        take(recipient, floor);
    });
    return rest;
}

// The same for every recipient. Gives the dust.
template <class Weights, class Payment, class Take>
ALIQUOT_INLINE constexpr std::size_t take_all_floors(const Weights& weights, Payment payment,
                                                     const Take& take) noexcept {
    return static_cast<std::size_t>(
        take_floors<typename Weights::Limb>(weights, payment.recipients, payment.magnitude, take));
}

template <class Payment>
ALIQUOT_INLINE constexpr auto payer_of(Payment payment) noexcept {
    return [payment](std::size_t recipient, typename Payment::Word part)
               ALIQUOT_INLINE { payment.pay(recipient, part); };
}

// The final recipient's floor is never worked out: it is part of the rest, or else its weight is zero.
template <class Weights, class Payment>
ALIQUOT_INLINE constexpr void split_to_last(const Weights& weights, Payment payment) noexcept {
    const std::size_t others = payment.recipients - 1;
    const auto rest = take_floors<typename Payment::Word>(weights, others, payment.magnitude, payer_of(payment));
    payment.pay(others, 0);
    payment.pay_more(weights.summary.last, rest);
}

template <class Weights, class Payment>
ALIQUOT_INLINE constexpr void split_separate(const Weights& weights, Payment payment) noexcept {
    const auto dust = static_cast<typename Payment::Word>(take_all_floors(weights, payment, payer_of(payment)));
    payment.places.for_dust(payment.recipients) = payment.with_sign(dust);
}

// Pays the floors that the places hold, and a unit more where gets_unit(recipient) says so. Asks in order.
template <class Payment, class GetsUnit>
ALIQUOT_INLINE constexpr void pay_held(Payment payment, const GetsUnit& gets_unit) noexcept {
    for_each_of(payment.recipients, [&](std::size_t recipient) ALIQUOT_INLINE {
        payment.pay(recipient, payment.held(recipient) + typename Payment::Word{gets_unit(recipient)});
    });
}

// Gives the dust.
template <class Weights, class Payment>
ALIQUOT_INLINE constexpr std::size_t hold_floors(const Weights& weights, Payment payment) noexcept {
    return take_all_floors(weights, payment,
                           [&](std::size_t recipient, auto floor) ALIQUOT_INLINE { payment.hold(recipient, floor); });
}

template <class Weights, class Payment>
ALIQUOT_INLINE constexpr void split_round_robin(const Weights& weights, Payment payment) noexcept {
    const std::size_t dust = hold_floors(weights, payment);
    std::size_t in_line = 0;
    pay_held(payment, [&](std::size_t recipient) ALIQUOT_INLINE {
        // A branch on the weights goes the same way for every payment. One on the dust would not.
        if (weights[recipient] == 0) [[unlikely]] {
            return false;
        }
        return in_line++ < dust;
    });
}

// One unit each to the largest keys, in a list of any length. key_of(recipient, floor) gives a limb. The keys
// are sifted in the places of the parts, so the floors are worked out twice.
template <class Weights, class Payment, class KeyOf>
constexpr void split_by_cutoff(const Weights& weights, Payment payment, const KeyOf& key_of) noexcept {
    using Word = typename Payment::Word;
    typename Weights::Limb most = 0;
    const std::size_t dust = take_all_floors(weights, payment, [&](std::size_t recipient, Word floor) {
        const auto key = key_of(recipient, floor);
        most = key > most ? key : most;
        payment.hold(recipient, key);
    });
    auto cutoff = find_cutoff(payment.places, payment.recipients, dust, most);
    take_all_floors(weights, payment, [&](std::size_t recipient, Word floor) {
        payment.pay(recipient, floor + Word{cutoff.admits(key_of(recipient, floor))});
    });
}

template <class Payment>
ALIQUOT_INLINE constexpr void pay_by_rank(const Ranks& ranks, std::size_t dust, Payment payment) noexcept {
    pay_held(payment, [&](std::size_t recipient) ALIQUOT_INLINE { return ranks.of[recipient] < dust; });
}

// The same as split_by_cutoff, by the quicker way where the list is short.
template <class Weights, class Payment, class KeyOf>
ALIQUOT_INLINE constexpr void split_by_key(const Weights& weights, Payment payment, const KeyOf& key_of) noexcept {
    if constexpr (!Weights::is_prepared) {
        if (payment.recipients > max_recipients) {
            return split_by_cutoff(weights, payment, key_of);
        }
    }
    typename Weights::Limb keys[max_recipients];
    const std::size_t dust = take_all_floors(weights, payment, [&](std::size_t recipient, auto floor) ALIQUOT_INLINE {
        payment.hold(recipient, floor);
        keys[recipient] = key_of(recipient, floor);
    });
    Ranks ranks;
    rank(keys, payment.recipients, ranks);
    pay_by_rank(ranks, dust, payment);
}

template <Rule Chosen, class Weights, class Payment>
ALIQUOT_INLINE constexpr void split_by_rule(const Weights& weights, Payment payment) noexcept {
    if constexpr (Chosen == Rule::last) {
        split_to_last(weights, payment);
    } else if constexpr (Chosen == Rule::separate) {
        split_separate(weights, payment);
    } else if constexpr (Chosen == Rule::round_robin) {
        split_round_robin(weights, payment);
    } else if constexpr (Chosen == Rule::monotone) {
        weights.split_monotone(payment.recipients, payment.magnitude, payer_of(payment));
    } else if constexpr (Chosen == Rule::largest_remainder) {
        split_by_key(weights, payment, [&, sum = weights.summary.sum](std::size_t recipient, auto floor) {
            return remainder_of(payment.magnitude, weights[recipient], floor, sum);
        });
    } else if constexpr (Weights::is_prepared) {
        pay_by_rank(weights.ranks(), hold_floors(weights, payment), payment);
    } else {
        split_by_key(weights, payment, [&](std::size_t recipient, auto) { return weights[recipient]; });
    }
}

} // namespace aliquot::detail
