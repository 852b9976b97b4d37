// One share of one amount.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/basis_points.hpp>
#include <aliquot/result.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/status.hpp>

#include <cstdint>

namespace aliquot {

#ifdef __SIZEOF_INT128__
// floor(amount * share / 10'000), for every Amount that is not negative and every share from 0 to 10'000.
// Otherwise the first of amount_negative, amount_out_of_range and share_out_of_range that applies.
template <Integer AmountType, Integer ShareType>
constexpr Result<Amount> split_part(AmountType amount, ShareType share) noexcept {
    if (amount < 0) {
        return Status::amount_negative;
    }
    if (!detail::fits<Amount>(amount)) {
        return Status::amount_out_of_range;
    }
    if (!detail::fits<std::uint32_t>(share) || static_cast<std::uint32_t>(share) > total_shares) {
        return Status::share_out_of_range;
    }
    const auto dividend = detail::dividend_of(static_cast<Amount>(amount));
    return static_cast<Amount>(detail::part_for(dividend, static_cast<std::uint32_t>(share)));
}
#endif

} // namespace aliquot
