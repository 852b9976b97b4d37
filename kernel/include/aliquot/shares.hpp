// What a valid list of shares is.
#pragma once

#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {

// Shares are basis points: this many make the whole.
inline constexpr std::uint32_t total_shares = 10'000;

inline constexpr std::size_t max_recipients = 32;

// ok exactly when there are 1 to 32 shares, none zero, that sum to 10'000.
// A wrong count is reported first, then the first share that is zero or too large, then a wrong total.
constexpr Status validate_shares(std::span<const std::uint32_t> shares) noexcept {
    if (shares.empty()) {
        return Status::no_shares;
    }
    if (shares.size() > max_recipients) {
        return Status::too_many_shares;
    }
    std::uint32_t sum = 0; // At most 32 * 10'000, so it cannot wrap.
    for (const std::uint32_t share : shares) {
        if (share == 0) {
            return Status::share_zero;
        }
        if (share > total_shares) {
            return Status::share_out_of_range;
        }
        sum += share;
    }
    return sum == total_shares ? Status::ok : Status::shares_wrong_total;
}

} // namespace aliquot
