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
    no_weights = 11,
    too_many_weights = 12,
    weights_sum_too_large = 13,
    weights_all_zero = 14,
    weight_out_of_range = 15,
    unknown_rule = 16,
    rule_not_monotone = 17,
    total_negative = 18,
    total_overflow = 19,
    paid_negative = 20,
    paid_sum_too_large = 21,
    refund_too_large = 22,
    fee_negative = 23,
    fee_rate_too_large = 24,
    step_zero = 25,
    odd_place_unknown = 26,
    tree_out_of_order = 27,
    fee_after_weight = 28,
    tree_too_deep = 29,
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
    case Status::no_weights: return "the list is empty";
    case Status::too_many_weights: return "a plan holds at most 32 weights; use a view for more";
    case Status::weights_sum_too_large: return "the weights sum to more than 64 bits hold";
    case Status::weights_all_zero: return "the weights are all zero, so nobody can take the amount";
    case Status::weight_out_of_range: return "a weight is negative, above the sum of the weights or wider than 64 bits";
    case Status::unknown_rule: return "there is no such rule";
    case Status::rule_not_monotone: return "a running split needs the monotone rule";
    case Status::total_negative: return "the total so far is negative";
    case Status::total_overflow: return "the new total does not fit the type of the parts";
    case Status::paid_negative: return "a part that was paid is negative";
    case Status::paid_sum_too_large: return "the sum of what was paid does not fit the type of the parts";
    case Status::refund_too_large: return "the refunds come to more than was paid";
    case Status::fee_negative: return "a fee's fixed amount, minimum or cap is negative";
    case Status::fee_rate_too_large: return "a fee's rate is above 10000 basis points";
    case Status::step_zero: return "the cash step is zero";
    case Status::odd_place_unknown: return "the place for what is below one step is not one of the parts";
    case Status::tree_out_of_order: return "a node comes before its parent, or after a child of a later parent";
    case Status::fee_after_weight: return "a fee comes after a weight of the same parent";
    case Status::tree_too_deep: return "the tree has more than 16 levels below its root";
    }
    return "unknown status";
}

} // namespace aliquot
