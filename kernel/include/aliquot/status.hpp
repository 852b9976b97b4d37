// Why a call was refused.
#pragma once

#include <cstdint>

namespace aliquot {

// The numbers never change: callers may store them.
enum class [[nodiscard]] Status : std::uint8_t {
    ok = 0,
    no_shares = 1,
    too_many_shares = 2,
    share_zero = 3,
    share_out_of_range = 4,
    shares_wrong_total = 5,
    amount_negative = 6,
    amount_out_of_range = 7,
    parts_wrong_size = 8,
    buffers_overlap = 9,
    path_unavailable = 10,
};

// A phrase for an error message.
[[nodiscard]] constexpr const char* describe(Status status) noexcept {
    switch (status) {
    case Status::ok: return "ok";
    case Status::no_shares: return "there are no shares";
    case Status::too_many_shares: return "there are more than 32 shares";
    case Status::share_zero: return "a share is zero";
    case Status::share_out_of_range: return "a share is negative or above 10000";
    case Status::shares_wrong_total: return "the shares do not sum to 10000";
    case Status::amount_negative: return "the amount is negative";
    case Status::amount_out_of_range: return "the amount does not fit the type of the parts";
    case Status::parts_wrong_size: return "the buffer does not have exactly one place for each part";
    case Status::buffers_overlap: return "the amounts and the parts overlap in memory";
    case Status::path_unavailable: return "this processor lacks the requested batch path";
    }
    return "unknown status";
}

} // namespace aliquot
