// The six rules, for either way to hold weights. A magnitude is zero if the weights all are.
#pragma once

#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/ranking.hpp>
#include <aliquot/detail/ratio.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/shares.hpp>

#include <cstddef>
#include <type_traits>

namespace aliquot::detail {

// Calls take(recipient, floor) for each, and gives the dust. Each floor loses less than a unit, and that of a zero
// weight nothing, so the dust is zero or below the number of other weights.
template <class Weights, class Word, class Take>
ALIQUOT_INLINE constexpr std::size_t take_floors(const Weights& weights, Word magnitude, const Take& take) noexcept {
    const auto floor_of = weights.floors_of(magnitude);
    const std::size_t count = weights.size();
    auto dust = static_cast<typename Weights::Limb>(magnitude);
    for (std::size_t recipient = 0; recipient < count; ++recipient) {
        const Word floor = floor_of(recipient);
        dust -= static_cast<typename Weights::Limb>(floor);
        take(recipient, floor);
    }
    return static_cast<std::size_t>(dust);
}

template <class Weights, class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr std::size_t pay_floors(const Weights& weights, Payment<Word, Signed, Part> payment) noexcept {
    return take_floors(weights, payment.magnitude,
                       [&](std::size_t recipient, Word floor) ALIQUOT_INLINE { payment.pay(recipient, floor); });
}

template <class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr void pay_by_rank(const Ranks& ranks, std::size_t count, std::size_t dust,
                                          Payment<Word, Signed, Part> payment) noexcept {
    for (std::size_t recipient = 0; recipient < count; ++recipient) {
        payment.pay_more(recipient, Word{ranks.of[recipient] < dust});
    }
}

// One unit each to the largest keys, in a list of any length. key_of(recipient, floor) gives a limb. The keys
// are sifted in the places of the parts, so the floors are worked out twice.
template <class Weights, class Word, class Signed, class Part, class KeyOf>
constexpr void split_by_cutoff(const Weights& weights, Payment<Word, Signed, Part> payment,
                               const KeyOf& key_of) noexcept {
    typename Weights::Limb most = 0;
    const std::size_t dust = take_floors(weights, payment.magnitude, [&](std::size_t recipient, Word floor) {
        const auto key = key_of(recipient, floor);
        most = key > most ? key : most;
        payment.place(recipient) = static_cast<Part>(key);
    });
    auto cutoff = find_cutoff(payment, weights.size(), dust, most);
    take_floors(weights, payment.magnitude, [&](std::size_t recipient, Word floor) {
        payment.pay(recipient, floor + Word{cutoff.admits(key_of(recipient, floor))});
    });
}

// The same, by the quicker way where the list is short.
template <class Weights, class Word, class Signed, class Part, class KeyOf>
ALIQUOT_INLINE constexpr void split_by_key(const Weights& weights, Payment<Word, Signed, Part> payment,
                                           const KeyOf& key_of) noexcept {
    const std::size_t count = weights.size();
    if constexpr (!Weights::is_prepared) {
        if (count > max_recipients) {
            return split_by_cutoff(weights, payment, key_of);
        }
    }
    typename Weights::Limb keys[max_recipients];
    const std::size_t dust =
        take_floors(weights, payment.magnitude, [&](std::size_t recipient, Word floor) ALIQUOT_INLINE {
            payment.pay(recipient, floor);
            keys[recipient] = key_of(recipient, floor);
        });
    Ranks ranks;
    rank(keys, count, ranks);
    pay_by_rank(ranks, count, dust, payment);
}

template <class Weights, class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr void split_round_robin(const Weights& weights, Payment<Word, Signed, Part> payment) noexcept {
    const std::size_t dust = pay_floors(weights, payment);
    const std::size_t count = weights.size();
    std::size_t in_line = 0;
    for (std::size_t recipient = 0; recipient < count; ++recipient) {
        const bool has_weight = weights[recipient] != 0;
        payment.pay_more(recipient, Word{has_weight && in_line < dust});
        in_line += has_weight;
    }
}

template <class Weights, class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr void split_largest_weight(const Weights& weights,
                                                   Payment<Word, Signed, Part> payment) noexcept {
    if constexpr (Weights::is_prepared) {
        pay_by_rank(weights.ranks(), weights.size(), pay_floors(weights, payment), payment);
    } else {
        split_by_key(weights, payment, [&](std::size_t recipient, Word) { return weights[recipient]; });
    }
}

template <class Weights, class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr void split_largest_remainder(const Weights& weights,
                                                      Payment<Word, Signed, Part> payment) noexcept {
    split_by_key(weights, payment, [&, sum = weights.summary.sum](std::size_t recipient, Word floor) {
        return remainder_of(payment.magnitude, weights[recipient], floor, sum);
    });
}

// Pays each recipient, and gives what is left: the dust under `separate`, else zero.
template <class Weights, class Word, class Signed, class Part>
ALIQUOT_INLINE constexpr Signed split_by_rule(const Weights& weights, Payment<Word, Signed, Part> payment) noexcept {
    switch (weights.summary.rule) {
    case Rule::last: payment.pay_more(weights.summary.last, static_cast<Word>(pay_floors(weights, payment))); break;
    case Rule::separate: return payment.with_sign(static_cast<Word>(pay_floors(weights, payment)));
    case Rule::round_robin: split_round_robin(weights, payment); break;
    case Rule::largest_weight: split_largest_weight(weights, payment); break;
    case Rule::largest_remainder: split_largest_remainder(weights, payment); break;
    case Rule::monotone:
        weights.split_monotone(payment.magnitude,
                               [&](std::size_t recipient, Word part) { payment.pay(recipient, part); });
        break;
    }
    return 0;
}

} // namespace aliquot::detail
