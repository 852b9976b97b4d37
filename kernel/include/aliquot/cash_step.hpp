// Parts in multiples of a step, for cash that has no smaller coin.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/ratio.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {

struct CashStep {
    static constexpr std::size_t apart = SIZE_MAX;

    // In minor units.
    std::uint64_t size = 1;
    // The part that also takes what is below one step. With `apart` that is one more part, after all the others.
    std::size_t odd_to = apart;
};

namespace detail {

// An amount as whole steps and what is left, both with its sign.
template <class Part>
struct Steps {
    Part whole;
    Part odd;
};

template <class Part>
constexpr Steps<Part> count_steps(Part amount, std::uint64_t step) noexcept {
    const auto [whole, odd] = divide(magnitude_of(amount), step);
    return {with_sign_of(amount, whole), with_sign_of(amount, Magnitude<Part>{odd})};
}

// These are some of the steps in one amount, so the product fits.
template <class Part>
constexpr Part worth_of(Part steps, std::uint64_t step) noexcept {
    return static_cast<Part>(static_cast<Magnitude<Part>>(steps) * step);
}

template <class Splitter, class AmountType, class Part>
constexpr Status checked_steps(const Splitter& splitter, AmountType amount, CashStep step,
                               std::span<Part> parts) noexcept {
    const std::size_t count = splitter.part_count();
    const bool is_apart = step.odd_to == CashStep::apart;
    if (step.size == 0) {
        return Status::step_zero;
    }
    if (!is_apart && step.odd_to >= count) {
        return Status::odd_place_unknown;
    }
    if (parts.size() != count + is_apart) {
        return Status::parts_wrong_size;
    }
    if (!fits<Part>(amount)) {
        return Status::amount_out_of_range;
    }
    if (splitter.weight_sum() == 0 && amount != 0) {
        return Status::weights_all_zero;
    }
    const auto [whole, odd] = count_steps(static_cast<Part>(amount), step.size);
    const Status status = splitter.split(whole, parts.first(count));
    for (Part& part : parts.first(count)) {
        part = worth_of(part, step.size);
    }
    if (is_apart) {
        parts[count] = odd;
    } else {
        parts[step.odd_to] += odd;
    }
    return status;
}

} // namespace detail

#ifdef __SIZEOF_INT128__
// Splits the whole steps in the amount by a Plan or a WeightsView, under its rule.
//
// On ok, the parts sum to the amount. Otherwise they are untouched, and the status is the first of step_zero,
// odd_place_unknown, parts_wrong_size, amount_out_of_range and weights_all_zero that applies.
template <class Splitter, Integer AmountType>
constexpr Status split_in_steps(const Splitter& splitter, AmountType amount, CashStep step,
                                std::span<Amount> parts) noexcept {
    return detail::checked_steps(splitter, amount, step, parts);
}
#endif

// The same in 64 bits.
template <class Splitter, Integer AmountType>
constexpr Status split_in_steps(const Splitter& splitter, AmountType amount, CashStep step,
                                std::span<std::int64_t> parts) noexcept {
    return detail::checked_steps(splitter, amount, step, parts);
}

} // namespace aliquot
