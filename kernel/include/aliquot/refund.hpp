// Partial refunds, from the recorded parts of a payment under any rule.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/calls.hpp>
#include <aliquot/detail/halving.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {
namespace detail {

template <class Part, class AmountType>
constexpr Status checked_refund(std::span<const Part> paid, Part& refunded, AmountType amount,
                                std::span<Part> parts) noexcept {
    if (paid.empty()) {
        return Status::no_weights;
    }
    if (parts.size() != paid.size()) {
        return Status::parts_wrong_size;
    }
    Part sum = 0;
    for (std::size_t recipient = 0; recipient < paid.size(); ++recipient) {
        // Only equality of addresses can be asked in a constant expression.
        if (&paid[recipient] == parts.data() || &parts[recipient] == paid.data()) {
            return Status::buffers_overlap;
        }
        if (paid[recipient] < 0) {
            return Status::paid_negative;
        }
        if (paid[recipient] > greatest<Part> - sum) {
            return Status::paid_sum_too_large;
        }
        sum += paid[recipient];
    }
    const Part before = refunded;
    if (const Status status = check_addend(before, amount); status != Status::ok) {
        return status;
    }
    if (static_cast<Part>(amount) > sum - before) {
        return Status::refund_too_large;
    }
    const Part after = before + static_cast<Part>(amount);
    const auto split_in = [&]<class Word>(Word weight_sum) {
        split_by_halving<std::uint64_t>(paid, weight_sum, interval_of<Word>(before, after), writer_of(parts));
    };
    if (fits<std::int64_t>(sum)) [[likely]] {
        split_in(static_cast<std::uint64_t>(sum));
    } else {
        split_in(static_cast<Magnitude<Part>>(sum));
    }
    refunded = after;
    return Status::ok;
}

} // namespace detail

#ifdef __SIZEOF_INT128__
// What each recipient returns of a refund, where `paid` is what each got and `refunded` what all have returned so far.
//
// On ok, the parts sum to the amount, none is negative, and the amount is added to `refunded`. Over all refunds nobody
// returns more than they got, however the money is cut up. Otherwise nothing is written, and the status is no_weights,
// parts_wrong_size, the first entry's buffers_overlap, paid_negative or paid_sum_too_large, then total_negative,
// amount_negative, amount_out_of_range or refund_too_large.
template <Integer AmountType>
constexpr Status refund(std::span<const Amount> paid, Amount& refunded, AmountType amount,
                        std::span<Amount> parts) noexcept {
    return detail::checked_refund(paid, refunded, amount, parts);
}
#endif

// The same in 64 bits.
template <Integer AmountType>
constexpr Status refund(std::span<const std::int64_t> paid, std::int64_t& refunded, AmountType amount,
                        std::span<std::int64_t> parts) noexcept {
    return detail::checked_refund(paid, refunded, amount, parts);
}

} // namespace aliquot
