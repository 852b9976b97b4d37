// The parts of an amount that is not negative, under each rule, as the rules are defined. The numbers have 256 bits, so
// nothing here can overflow. It shares only the names of the rules with the kernel.
#pragma once

#include <aliquot/rule.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace aliquot::reference {

using Natural = unsigned _BitInt(256);

template <std::size_t Count>
using Naturals = std::array<Natural, Count>;

constexpr Natural total(std::span<const Natural> values) {
    Natural sum = 0;
    for (const Natural value : values) {
        sum += value;
    }
    return sum;
}

// Weights that are all zero only ever split zero, and get zeros whatever the divisor is.
constexpr Natural divisor(Natural sum) { return sum == 0 ? 1 : sum; }
constexpr Natural divisor(std::span<const Natural> weights) { return divisor(total(weights)); }

template <std::size_t Count>
constexpr Naturals<Count> floors(Natural amount, const Naturals<Count>& weights) {
    const Natural sum = divisor(weights);
    Naturals<Count> parts;
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        parts[recipient] = amount * weights[recipient] / sum;
    }
    return parts;
}

template <std::size_t Count>
constexpr Naturals<Count> remainders(Natural amount, const Naturals<Count>& weights) {
    const Natural sum = divisor(weights);
    Naturals<Count> keys;
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        keys[recipient] = amount * weights[recipient] % sum;
    }
    return keys;
}

template <std::size_t Count>
constexpr Natural dust(Natural amount, const Naturals<Count>& weights) {
    return amount - total(floors(amount, weights));
}

// What a rule ranks the recipients by.
template <Rule Chosen, std::size_t Count>
constexpr Naturals<Count> keys(Natural amount, const Naturals<Count>& weights) {
    return Chosen == Rule::largest_remainder ? remainders(amount, weights) : weights;
}

// How many have a larger key, or the same key and a lower index.
template <class Keys>
constexpr std::size_t place_in_line(const Keys& keys, std::size_t recipient) {
    std::size_t ahead = 0;
    for (std::size_t other = 0; other < keys.size(); ++other) {
        ahead += other < recipient ? keys[other] >= keys[recipient] : keys[other] > keys[recipient];
    }
    return ahead;
}

// How many of the weights are not zero.
constexpr std::size_t count_payees(std::span<const Natural> weights) {
    std::size_t count = 0;
    for (const Natural weight : weights) {
        count += weight != 0;
    }
    return count;
}

constexpr bool is_among_first_payees(std::span<const Natural> weights, std::size_t recipient, Natural count) {
    const std::size_t ahead = count_payees(weights.first(recipient));
    return weights[recipient] != 0 && ahead < count;
}

constexpr std::size_t last_payee(std::span<const Natural> weights) {
    std::size_t last = 0;
    for (std::size_t recipient = 0; recipient < weights.size(); ++recipient) {
        last = weights[recipient] != 0 ? recipient : last;
    }
    return last;
}

// amount * weight / sum, to the nearest unit. Halves go up.
constexpr Natural nearest(Natural amount, Natural weight, Natural sum) {
    return (2 * amount * weight + divisor(sum)) / (2 * divisor(sum));
}

// Whether a part is within so many half units of amount * weight / sum.
constexpr bool is_near_share(Natural part, Natural amount, Natural weight, Natural sum, Natural halves) {
    const bool is_not_above = 2 * part * sum <= 2 * amount * weight + halves * sum;
    const bool is_not_below = 2 * amount * weight <= 2 * part * sum + halves * sum;
    return is_not_above && is_not_below;
}

// ceil(log2(count)).
constexpr std::size_t cuts_deep(std::size_t count) { return count == 1 ? 0 : 1 + cuts_deep((count + 1) / 2); }

constexpr void monotone(Natural amount, std::span<const Natural> weights, std::span<Natural> parts) {
    if (weights.size() == 1) {
        parts[0] = amount;
        return;
    }
    const std::size_t cut = (weights.size() + 1) / 2;
    const Natural first = nearest(amount, total(weights.first(cut)), total(weights));
    monotone(first, weights.first(cut), parts.first(cut));
    monotone(amount - first, weights.subspan(cut), parts.subspan(cut));
}

constexpr std::size_t part_count(Rule rule, std::size_t recipients) {
    return rule == Rule::separate ? recipients + 1 : recipients;
}

template <Rule Chosen, std::size_t Count>
constexpr Naturals<part_count(Chosen, Count)> parts(Natural amount, const Naturals<Count>& weights) {
    Naturals<part_count(Chosen, Count)> parts;
    if constexpr (Chosen == Rule::monotone) {
        monotone(amount, weights, parts);
    } else {
        const Naturals<Count> floor = floors(amount, weights);
        const Natural left = dust(amount, weights);
        const Naturals<Count> key = keys<Chosen>(amount, weights);
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            Natural extra = 0;
            if constexpr (Chosen == Rule::last) {
                extra = recipient == last_payee(weights) ? left : 0;
            } else if constexpr (Chosen == Rule::round_robin) {
                extra = is_among_first_payees(weights, recipient, left);
            } else if constexpr (Chosen != Rule::separate) {
                extra = place_in_line(key, recipient) < left;
            }
            parts[recipient] = floor[recipient] + extra;
        }
        if constexpr (Chosen == Rule::separate) {
            parts[Count] = left;
        }
    }
    return parts;
}

} // namespace aliquot::reference
