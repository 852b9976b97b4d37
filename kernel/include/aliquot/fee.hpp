// A fixed amount plus a percentage, with a minimum and a cap.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/basis_points.hpp>
#include <aliquot/result.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/status.hpp>

#include <cstdint>

namespace aliquot {

// The fee on x is min(x, cap, max(minimum, fixed + floor(x * basis_points / 10'000))), and on -x its negative.
template <Money Part>
struct Fee {
    Part fixed = 0;
    std::uint32_t basis_points = 0;
    Part minimum = 0;
    Part cap = detail::greatest<Part>;
};

// ok, or the first of fee_negative and fee_rate_too_large that applies.
template <Money Part>
constexpr Status validate_fee(const Fee<Part>& fee) noexcept {
    if (fee.fixed < 0 || fee.minimum < 0 || fee.cap < 0) {
        return Status::fee_negative;
    }
    return fee.basis_points > total_shares ? Status::fee_rate_too_large : Status::ok;
}

namespace detail {

template <class Word>
constexpr Word lesser(Word a, Word b) noexcept {
    return a < b ? a : b;
}

// The fee is valid.
template <class Part>
constexpr Part charge(const Fee<Part>& fee, Part amount) noexcept {
    using Word = Magnitude<Part>;
    const Word magnitude = magnitude_of(amount);
    const auto minimum = static_cast<Word>(fee.minimum);
    const auto cap = static_cast<Word>(fee.cap);
    const auto rated = static_cast<Part>(part_for(dividend_of(amount), fee.basis_points));
    // Each term is at most half of a word's range, and `fixed` is less.
    const Word asked = static_cast<Word>(fee.fixed) + magnitude_of(rated);
    const Word least = asked < minimum ? minimum : asked;
    const Word most = lesser(magnitude, cap);
    const Word charged = lesser(most, least);
    return with_sign_of(amount, charged);
}

} // namespace detail

// Between zero and the amount. Fails with the status of validate_fee, or else amount_out_of_range.
template <Money Part, Integer AmountType>
constexpr Result<Part> fee_on(AmountType amount, const Fee<Part>& fee) noexcept {
    if (const Status status = validate_fee(fee); status != Status::ok) {
        return status;
    }
    if (!detail::fits<Part>(amount)) {
        return Status::amount_out_of_range;
    }
    return detail::charge(fee, static_cast<Part>(amount));
}

} // namespace aliquot
