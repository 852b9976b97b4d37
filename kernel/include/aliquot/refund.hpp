// Partial refunds, from the recorded parts of a payment under any rule.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/calls.hpp>
#include <aliquot/detail/fast_cases.hpp>
#include <aliquot/detail/halving.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {
namespace detail {

template <class Word, class Part>
ALIQUOT_INLINE constexpr void split_refund(const Part* paid, std::size_t count, Part sum, Part before, Part after,
                                           Part* parts) noexcept {
    const Interval<Word> refunded{static_cast<Word>(before), static_cast<Word>(after)};
    split_by_halving<std::uint64_t>(paid, count, static_cast<Word>(sum), refunded, writer_of(parts));
}

// Out of line, so that the 64-bit path does not pay for this one's registers and stack.
template <class Part>
[[gnu::noinline]] constexpr void split_wide_refund(const Part* paid, std::size_t count, Part sum, Part before,
                                                   Part after, Part* parts) noexcept {
    split_refund<Magnitude<Part>>(paid, count, sum, before, after, parts);
}

template <class Part, class AmountType, class Count>
constexpr Status refund_among(const Part* paid, Part& refunded, AmountType amount, Part* parts,
                              Count recipients) noexcept {
    const std::size_t count = recipients;
    Magnitude<Part> word_sum = 0;
#pragma GCC unroll 2
    for (std::size_t recipient = 0; recipient < count; ++recipient) {
        // Only equality of addresses can be asked in a constant expression.
        if (&paid[recipient] == parts || &parts[recipient] == paid) {
            return Status::buffers_overlap;
        }
        if (paid[recipient] < 0) {
            return Status::paid_negative;
        }
        word_sum += static_cast<Magnitude<Part>>(paid[recipient]);
        if (static_cast<Part>(word_sum) < 0) {
            return Status::paid_sum_too_large;
        }
    }
    const auto sum = static_cast<Part>(word_sum);
    const Part before = refunded;
    if (const Status status = check_addend(before, amount); status != Status::ok) {
        return status;
    }
    if (static_cast<Part>(amount) > sum - before) {
        return Status::refund_too_large;
    }
    const Part after = before + static_cast<Part>(amount);
    if (fits<std::int64_t>(sum)) [[likely]] {
        split_refund<std::uint64_t>(paid, count, sum, before, after, parts);
    } else {
        split_wide_refund(paid, count, sum, before, after, parts);
    }
    refunded = after;
    return Status::ok;
}

template <class Part, class AmountType>
ALIQUOT_INLINE constexpr Status checked_refund(std::span<const Part> paid, Part& refunded, AmountType amount,
                                               std::span<Part> parts) noexcept {
    if (paid.empty()) {
        return Status::no_weights;
    }
    if (parts.size() != paid.size()) {
        return Status::parts_wrong_size;
    }
    return with_count(paid.size(), [&](auto count) ALIQUOT_INLINE {
        return refund_among(paid.data(), refunded, amount, parts.data(), count);
    });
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
