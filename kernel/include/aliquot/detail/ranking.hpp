// Finds the recipients with the largest keys. Ties go to the lowest index.
#pragma once

#include <aliquot/shares.hpp>

#include <cstddef>

namespace aliquot::detail {

// For each of a short list's recipients, how many come before it.
struct Ranks {
    std::size_t of[max_recipients];
};

// Compares every pair once, without a branch to mispredict. `keys` is a list of at most max_recipients.
template <class Keys>
constexpr void rank(const Keys& keys, std::size_t count, Ranks& ranks) noexcept {
    for (std::size_t later = 0; later < count; ++later) {
        const auto key = keys[later];
        std::size_t before = later;
#pragma GCC unroll 4
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const bool overtakes = key > keys[earlier];
            ranks.of[earlier] += overtakes;
            before -= overtakes;
        }
        ranks.of[later] = before;
    }
}

// Chooses every key above `key`, and the first `ties` that equal it.
template <class Limb>
struct Cutoff {
    Limb key;
    std::size_t ties;

    // Ask once for each recipient, in order.
    constexpr bool admits(Limb candidate) noexcept {
        const bool wins_tie = (candidate == key) & (ties != 0);
        ties -= wins_tie;
        return (candidate > key) | wins_tie;
    }
};

// The cutoff for the `wanted` largest of `count` keys, of which there are more than that. None is above `most`. They
// are in scratch[0] onwards, and are overwritten.
//
// Each round keeps the keys in one half of their range, so there are at most as many rounds as a key has bits.
template <class Limb, class Scratch>
constexpr Cutoff<Limb> find_cutoff(const Scratch& scratch, std::size_t count, std::size_t wanted, Limb most) noexcept {
    Limb least = 0;
    while (least != most) {
        const Limb middle = least + ((most - least) >> 1);
        std::size_t above = 0;
        for (std::size_t index = 0; index < count; ++index) {
            above += static_cast<Limb>(scratch[index]) > middle;
        }
        const bool keeps_upper = above > wanted;
        wanted -= keeps_upper ? 0 : above;
        std::size_t kept = 0;
        for (std::size_t index = 0; index < count; ++index) {
            const auto key = scratch[index];
            scratch[kept] = key;
            kept += (static_cast<Limb>(key) > middle) == keeps_upper;
        }
        count = kept;
        least = most = static_cast<Limb>(scratch[0]);
        for (std::size_t index = 1; index < count; ++index) {
            const auto key = static_cast<Limb>(scratch[index]);
            least = key < least ? key : least;
            most = key > most ? key : most;
        }
    }
    return {least, wanted};
}

} // namespace aliquot::detail
