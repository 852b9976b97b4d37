// Shares that were validated once, and split any number of payments.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/detail/batch.hpp>
#include <aliquot/detail/last_rule.hpp>
#include <aliquot/result.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace aliquot {

// Every part rounds toward zero, and the last recipient takes the dust. A negative amount gives the negated parts of
// its magnitude. A plan holds its own copy of the shares, and is trivially copyable.
class Plan {
public:
    // Fails with the status of validate_shares.
    static constexpr Result<Plan> from_shares(std::span<const std::uint32_t> shares) noexcept {
        if (const Status status = validate_shares(shares); status != Status::ok) {
            return status;
        }
        return {std::in_place, [shares] { return Plan(shares); }};
    }

    // The number of recipients.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

#ifdef __SIZEOF_INT128__
    // On ok, the parts sum to the amount. Otherwise they are untouched, and the status is parts_wrong_size unless
    // there are size() of them, else amount_out_of_range: the amount does not fit the type of the parts.
    template <Integer AmountType>
    constexpr Status split(AmountType amount, std::span<Amount> parts) const noexcept {
        return split_into(amount, parts);
    }
#endif

    // The same in 64 bits.
    template <Integer AmountType>
    constexpr Status split(AmountType amount, std::span<std::int64_t> parts) const noexcept {
        return split_into(amount, parts);
    }

    // On ok, parts[i * amounts.size() + j] is what split gives recipient i of amounts[j]. Otherwise the parts are
    // untouched, and the status is the first of parts_wrong_size, buffers_overlap and path_unavailable that applies.
    Status split_batch(std::span<const std::int64_t> amounts, std::span<std::int64_t> parts,
                       BatchPath path) const noexcept {
        std::size_t places = 0;
        if (__builtin_mul_overflow(size_, amounts.size(), &places) || parts.size() != places) {
            return Status::parts_wrong_size;
        }
        if (overlap(amounts, parts)) {
            return Status::buffers_overlap;
        }
        if (!is_available(path)) {
            return Status::path_unavailable;
        }
        detail::split_on(path, {{shares_, size_}, amounts.data(), parts.data(), amounts.size()});
        return Status::ok;
    }

    // The same on best_batch_path().
    Status split_batch(std::span<const std::int64_t> amounts, std::span<std::int64_t> parts) const noexcept {
        return split_batch(amounts, parts, best_batch_path());
    }

private:
    constexpr explicit Plan(std::span<const std::uint32_t> shares) noexcept : size_(shares.size()) {
        for (std::size_t recipient = 0; recipient < shares.size(); ++recipient) {
            shares_[recipient] = shares[recipient];
        }
    }

    template <class AmountType, class Part>
    ALIQUOT_INLINE constexpr Status split_into(AmountType amount, std::span<Part> parts) const noexcept {
        if (parts.size() != size_) {
            return Status::parts_wrong_size;
        }
        if (!detail::fits<Part>(amount)) {
            return Status::amount_out_of_range;
        }
        const std::span<const std::uint32_t> shares(shares_, parts.size());
        // No part is further from zero than its amount, so 64 bits do for both.
        if (detail::fits<std::int64_t>(amount)) [[likely]] {
            detail::split_payment(static_cast<std::int64_t>(amount), shares, parts.data(), 1);
        } else {
            detail::split_wide_payment(static_cast<Part>(amount), shares, parts.data());
        }
        return Status::ok;
    }

    // Compares addresses as integers, since `<` on pointers into different objects is unspecified.
    static bool overlap(std::span<const std::int64_t> left, std::span<const std::int64_t> right) noexcept {
        const auto left_start = reinterpret_cast<std::uintptr_t>(left.data());
        const auto right_start = reinterpret_cast<std::uintptr_t>(right.data());
        return left_start < right_start + right.size_bytes() && right_start < left_start + left.size_bytes();
    }

    std::size_t size_;
    std::uint32_t shares_[max_recipients]{};
};

} // namespace aliquot
