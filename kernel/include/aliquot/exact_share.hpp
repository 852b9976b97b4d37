// A recipient's share before any rule rounds it.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/ratio.hpp>
#include <aliquot/result.hpp>
#include <aliquot/status.hpp>

#include <cstdint>

namespace aliquot {

// The share is remainder / weight_sum further from zero than the floor.
template <Money Part>
struct ExactShare {
    // Rounded toward zero.
    Part floor;
    std::uint64_t remainder;
};

// amount * weight / weight_sum, as in exact_share<Amount>(100, 1, 3). Fails with the first of amount_out_of_range,
// weight_out_of_range and weights_all_zero that applies.
template <Money Part, Integer AmountType, Integer WeightType, Integer SumType>
constexpr Result<ExactShare<Part>> exact_share(AmountType amount, WeightType weight, SumType weight_sum) noexcept {
    if (!detail::fits<Part>(amount)) {
        return Status::amount_out_of_range;
    }
    const auto own = static_cast<std::uint64_t>(weight);
    const auto sum = static_cast<std::uint64_t>(weight_sum);
    if (!detail::fits<std::uint64_t>(weight) || !detail::fits<std::uint64_t>(weight_sum) || own > sum) {
        return Status::weight_out_of_range;
    }
    if (sum == 0 && amount != 0) {
        return Status::weights_all_zero;
    }
    const auto magnitude = detail::magnitude_of(static_cast<Part>(amount));
    const auto floor =
        detail::times<detail::Rounding::down>(detail::ratio_of<2>(magnitude, detail::as_divisor(sum)), own);
    return ExactShare<Part>{detail::with_sign_of(static_cast<Part>(amount), floor),
                            detail::remainder_of(magnitude, own, floor, sum)};
}

} // namespace aliquot
