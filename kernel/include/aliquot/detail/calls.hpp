// The checks that come before a rule runs. Plans and views share them.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/detail/dispatch.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/small_weights.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot::detail {

constexpr std::size_t part_count(std::size_t recipients, Rule rule) noexcept {
    return rule == Rule::separate ? recipients + 1 : recipients;
}

// Compares addresses as integers, since `<` on pointers into different objects is unspecified.
inline bool overlap(std::span<const std::int64_t> left, std::span<const std::int64_t> right) noexcept {
    const auto left_start = reinterpret_cast<std::uintptr_t>(left.data());
    const auto right_start = reinterpret_cast<std::uintptr_t>(right.data());
    return left_start < right_start + right.size_bytes() && right_start < left_start + left.size_bytes();
}

inline Status check_batch(std::size_t parts_each, std::span<const std::int64_t> amounts, std::span<std::int64_t> parts,
                          BatchPath path) noexcept {
    std::size_t places = 0;
    if (__builtin_mul_overflow(parts_each, amounts.size(), &places) || parts.size() != places) {
        return Status::parts_wrong_size;
    }
    if (overlap(amounts, parts)) {
        return Status::buffers_overlap;
    }
    return is_available(path) ? Status::ok : Status::path_unavailable;
}

template <class Part, class AmountType>
ALIQUOT_INLINE constexpr Status check_split(std::size_t part_count, AmountType amount, std::span<Part> parts) noexcept {
    if (parts.size() != part_count) [[unlikely]] {
        return Status::parts_wrong_size;
    }
    return fits<Part>(amount) ? Status::ok : Status::amount_out_of_range;
}

// For parts that check_split has passed.
template <class Weights, class Part>
ALIQUOT_INLINE constexpr Status split_by_weights(const Weights& weights, Part amount, Part* parts) noexcept {
    if (weights.summary.sum == 0) [[unlikely]] {
        if (amount != 0) {
            return Status::weights_all_zero;
        }
    }
    split_among(weights, amount, Row<Part>{parts});
    return Status::ok;
}

template <class Weights>
Status checked_batch(const Weights& weights, std::span<const std::int64_t> amounts, std::span<std::int64_t> parts,
                     BatchPath path) noexcept {
    const Status status = check_batch(part_count(weights.size(), weights.summary.rule), amounts, parts, path);
    if (status != Status::ok) {
        return status;
    }
    if (weights.summary.sum == 0) {
        for (const std::int64_t amount : amounts) {
            if (amount != 0) {
                return Status::weights_all_zero;
            }
        }
    }
#ifdef __wasm__
    if constexpr (Weights::is_prepared) {
        if (weights.summary.sum <= SmallWeights::greatest_sum) {
            fill_rows(SmallWeights(weights), amounts, parts.data());
            return Status::ok;
        }
    }
#endif
    fill_rows(weights, amounts, parts.data());
    return Status::ok;
}

// Whether an amount can be added to a total of earlier ones, as far as their signs and its type go.
template <class Part, class AmountType>
constexpr Status check_addend(Part total, AmountType amount) noexcept {
    if (total < 0) {
        return Status::total_negative;
    }
    if (amount < 0) {
        return Status::amount_negative;
    }
    return fits<Part>(amount) ? Status::ok : Status::amount_out_of_range;
}

template <class Weights, class AmountType, class Part>
ALIQUOT_INLINE constexpr Status checked_running(const Weights& weights, Part& total, AmountType amount,
                                                std::span<Part> parts) noexcept {
    if (weights.summary.rule != Rule::monotone) {
        return Status::rule_not_monotone;
    }
    if (parts.size() != weights.size()) {
        return Status::parts_wrong_size;
    }
    const Part before = total;
    if (const Status status = check_addend(before, amount); status != Status::ok) {
        return status;
    }
    if (static_cast<Part>(amount) > greatest<Part> - before) {
        return Status::total_overflow;
    }
    const Part after = before + static_cast<Part>(amount);
    if (weights.summary.sum == 0 && after != 0) {
        return Status::weights_all_zero;
    }
    split_rise(weights, before, after, parts.data());
    total = after;
    return Status::ok;
}

} // namespace aliquot::detail
