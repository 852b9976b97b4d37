// The checks that come before a rule runs, and the choice of width. Plans and views share them.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/detail/halving.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/rules.hpp>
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

// Out of line, so that each width has the rules once. Gives what split_by_rule leaves.
template <class Weights, class Signed, class Part>
[[gnu::noinline]] constexpr Signed split_at_width(const Weights& weights, Signed amount, Part* parts,
                                                  std::size_t stride) noexcept {
    return split_by_rule(weights, payment_of(amount, parts, stride));
}

// No part is further from zero than its amount, so 64 bits do for both where they do for the amount.
template <class Weights, class Part>
ALIQUOT_INLINE constexpr Part split_among(const Weights& weights, Part amount, Part* parts,
                                          std::size_t stride) noexcept {
    if (fits<std::int64_t>(amount)) [[likely]] {
        return split_at_width(weights, static_cast<std::int64_t>(amount), parts, stride);
    }
    return split_at_width(weights, amount, parts, stride);
}

template <class Weights, class Part>
ALIQUOT_INLINE constexpr void fill_parts(const Weights& weights, Part amount, Part* parts,
                                         std::size_t stride) noexcept {
    const Part dust = split_among(weights, amount, parts, stride);
    if (weights.summary.rule == Rule::separate) {
        parts[weights.size() * stride] = dust;
    }
}

template <class Weights, class AmountType, class Part>
constexpr Status checked_split(const Weights& weights, AmountType amount, std::span<Part> parts) noexcept {
    if (parts.size() != part_count(weights.size(), weights.summary.rule)) {
        return Status::parts_wrong_size;
    }
    if (!fits<Part>(amount)) {
        return Status::amount_out_of_range;
    }
    if (weights.summary.sum == 0 && amount != 0) {
        return Status::weights_all_zero;
    }
    fill_parts(weights, static_cast<Part>(amount), parts.data(), 1);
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
    for (std::size_t payment = 0; payment < amounts.size(); ++payment) {
        fill_parts(weights, amounts[payment], parts.data() + payment, amounts.size());
    }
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

template <class Word, class Part>
constexpr Interval<Word> interval_of(Part before, Part after) noexcept {
    return {static_cast<Word>(before), static_cast<Word>(after)};
}

template <class Part>
constexpr auto writer_of(std::span<Part> parts) noexcept {
    return [first = parts.data()](std::size_t recipient, auto part) { first[recipient] = static_cast<Part>(part); };
}

template <class Weights, class AmountType, class Part>
constexpr Status checked_running(const Weights& weights, Part& total, AmountType amount,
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
    if (fits<std::int64_t>(after)) [[likely]] {
        weights.split_monotone(interval_of<std::uint64_t>(before, after), writer_of(parts));
    } else {
        weights.split_monotone(interval_of<Magnitude<Part>>(before, after), writer_of(parts));
    }
    total = after;
    return Status::ok;
}

} // namespace aliquot::detail
