// What each result should be, in 256 bits and without division. Nothing here can overflow, and none of it uses the
// kernel.
#pragma once

#include <cstdint>
#include <span>

namespace aliquot::reference {

using Wide = _BitInt(256);

inline constexpr Wide whole = 10'000;

template <class Range>
constexpr Wide sum(const Range& values) {
    Wide total = 0;
    for (const auto value : values) {
        total += value;
    }
    return total;
}

constexpr bool are_valid_shares(std::span<const std::uint32_t> shares) {
    for (const std::uint32_t share : shares) {
        if (share == 0) {
            return false;
        }
    }
    return !shares.empty() && shares.size() <= 32 && sum(shares) == whole;
}

// part == floor(amount * share / 10'000).
constexpr bool is_floor(Wide part, Wide amount, Wide share) {
    return part * whole <= amount * share && amount * share < (part + 1) * whole;
}

// floor(amount * share / 10'000) <= part < that floor + count.
constexpr bool is_floor_plus_dust(Wide part, Wide amount, Wide share, Wide count) {
    return (part - (count - 1)) * whole <= amount * share && amount * share < (part + 1) * whole;
}

} // namespace aliquot::reference
