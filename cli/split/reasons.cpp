#include "split/reasons.hpp"

#include "text/number.hpp"

#include <fmt/format.h>

#include <numeric>

namespace aliquot::cli {
namespace {

// `units` is how many the floors left over.
std::string why_dust_came(Rule rule, Magnitude units) {
    const auto among = [units](std::string_view what) {
        return units == 1 ? fmt::format("the {}", what) : fmt::format("among the {} {}", units, what);
    };
    switch (rule) {
    case Rule::last: return "it is the last recipient with a weight";
    case Rule::round_robin: return fmt::format("it is {} in the list", among("first"));
    case Rule::largest_weight: return fmt::format("its weight is {} (ties go to the earlier)", among("largest"));
    case Rule::largest_remainder: return fmt::format("its fraction is {} (ties go to the earlier)", among("largest"));
    case Rule::monotone: return "each halving of the list rounds to the nearest unit";
    case Rule::separate: return "the rule keeps it apart";
    }
    return "";
}

} // namespace

Reason share_of(Amount amount, std::uint64_t weight, std::uint64_t weight_sum) {
    const auto [floor, remainder] = *exact_share<Amount>(amount, weight, weight_sum);
    Reason reason;
    reason.exact = reason.floor = format_decimal(floor);
    if (remainder != 0) {
        const std::uint64_t common = std::gcd(remainder, weight_sum);
        reason.exact += fmt::format(" {} {}/{}", amount < 0 ? '-' : '+', remainder / common, weight_sum / common);
    }
    return reason;
}

std::vector<Reason> explain_rule(Amount amount, std::span<const std::uint64_t> weights, Rule rule, std::uint64_t step,
                                 std::span<const Amount> parts) {
    const auto by_floors = *WeightsView::from_weights(weights, Rule::separate);
    std::vector<Amount> floors(weights.size() + 2); // Then the dust, and what is below one step.
    static_cast<void>(split_in_steps(by_floors, amount, {step}, std::span(floors))); // The real split passed.
    const Amount dust = floors[weights.size()];
    const std::string cause = why_dust_came(rule, magnitude_of(dust) / step);

    std::vector<Reason> reasons;
    reasons.reserve(floors.size());
    for (std::size_t index = 0; index < weights.size(); ++index) {
        Reason& reason = reasons.emplace_back(share_of(amount, weights[index], by_floors.weight_sum()));
        reason.floor = format_decimal(floors[index]);
        reason.part = parts[index];
        if (const Amount extra = parts[index] - floors[index]; extra != 0) {
            reason.why = fmt::format("{:+} of dust: {}", extra, cause);
        } else if (weights[index] == 0) {
            reason.why = "its weight is zero";
        } else if (reason.exact == reason.floor) {
            reason.why = "exact";
        } else {
            reason.why = step == 1 ? "rounded toward zero" : fmt::format("rounded toward zero in steps of {}", step);
        }
    }
    if (rule == Rule::separate) {
        reasons.push_back({"", "", "", dust, fmt::format("what the floors leave: {}", cause)});
    }
    return reasons;
}

std::string explain_fee(Amount amount, const Fee<Amount>& fee, Amount part) {
    const std::string asked = fmt::format("{} + {}% of {}", fee.fixed, format_decimal(fee.basis_points, 2), amount);
    const Magnitude unbounded = magnitude_of(*fee_on(amount, Fee<Amount>{fee.fixed, fee.basis_points}));
    const Magnitude charged = magnitude_of(part);
    if (charged == magnitude_of(amount) && fee.basis_points != total_shares) {
        return fmt::format("fee: {}, held to all that was left", asked);
    }
    if (charged != unbounded) {
        return fmt::format("fee: {}, {}", asked,
                           charged == magnitude_of(fee.cap) ? "held to its cap" : "raised to its minimum");
    }
    return fmt::format("fee: {}, rounded toward zero", asked);
}

} // namespace aliquot::cli
