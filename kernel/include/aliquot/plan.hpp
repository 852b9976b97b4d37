// Shares or weights that were validated once, and split any number of payments.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/detail/batch.hpp>
#include <aliquot/detail/calls.hpp>
#include <aliquot/detail/fast_cases.hpp>
#include <aliquot/detail/last_rule.hpp>
#include <aliquot/detail/weights.hpp>
#include <aliquot/result.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace aliquot {

// At most 32 recipients and a rule. A negative amount gives the negated parts of its magnitude. A plan holds its own
// copy of the shares or weights, and is trivially copyable.
class Plan {
    using Summary = detail::Summary<std::uint64_t>;
    using Weights = detail::PreparedWeights<std::uint64_t>;

    // These two come first because clang cannot evaluate a member template that is defined after its caller.
    template <class List>
    constexpr Plan(List list, const Summary& summary) noexcept
        : part_count_(detail::part_count(list.size(), summary.rule)), has_weights_(true), weights_(list, summary) {}

    template <class List>
    static constexpr Result<Plan> prepare(List list, Rule rule) noexcept {
        Summary summary{};
        if (const Status status = detail::summarise(list, rule, summary); status != Status::ok) {
            return status;
        }
        return {std::in_place, [&] { return Plan(list, summary); }};
    }

public:
    // Under the rule `last`. Fails with the status of validate_shares.
    ALIQUOT_INLINE static constexpr Result<Plan> from_shares(std::span<const std::uint32_t> shares) noexcept {
        // A failed result holds a plan of shares too, which cannot be reached. So even at -Os the compiler sees that
        // this one has no weights, and links none of their code.
        const Status status = validate_shares(shares);
        return {std::in_place, [&]() ALIQUOT_INLINE { return Plan(shares, status == Status::ok); }, status};
    }

    // Fails with the status of validate_shares, or else unknown_rule.
    static constexpr Result<Plan> from_shares(std::span<const std::uint32_t> shares, Rule rule) noexcept {
        return rule == Rule::last || validate_shares(shares) != Status::ok ? from_shares(shares)
                                                                           : prepare(shares, rule);
    }

    // Zeros are allowed. Fails with the first of too_many_weights, no_weights, unknown_rule and weights_sum_too_large
    // that applies.
    static constexpr Result<Plan> from_weights(std::span<const std::uint64_t> weights,
                                               Rule rule = Rule::last) noexcept {
        return weights.size() > max_recipients ? Status::too_many_weights : prepare(weights, rule);
    }

    // The number of recipients.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return has_weights_ ? weights_.size() : part_count_; }

    // The number of parts of one payment: size(), or one more under `separate`.
    [[nodiscard]] constexpr std::size_t part_count() const noexcept { return part_count_; }

    [[nodiscard]] constexpr Rule rule() const noexcept { return has_weights_ ? weights_.summary.rule : Rule::last; }

    [[nodiscard]] constexpr std::uint64_t weight_sum() const noexcept {
        return has_weights_ ? weights_.summary.sum : total_shares;
    }

#ifdef __SIZEOF_INT128__
    // On ok, the parts sum to the amount. Otherwise they are untouched, and the status is parts_wrong_size unless
    // there are part_count() of them, else amount_out_of_range if the amount does not fit their type, else
    // weights_all_zero: then only a zero amount can be split.
    template <Integer AmountType>
    ALIQUOT_INLINE constexpr Status split(AmountType amount, std::span<Amount> parts) const noexcept {
        return split_into(amount, parts);
    }
#endif

    // The same in 64 bits.
    template <Integer AmountType>
    ALIQUOT_INLINE constexpr Status split(AmountType amount, std::span<std::int64_t> parts) const noexcept {
        return split_into(amount, parts);
    }

#ifdef __SIZEOF_INT128__
    // One payment of a stream, whose earlier payments under these weights came to `total`.
    //
    // On ok, the parts sum to the amount, none is negative, and the amount is added to `total`. Each recipient has then
    // had just what split gives it of the new total. Otherwise nothing is written, and the status is the first of
    // rule_not_monotone, parts_wrong_size, total_negative, amount_negative, amount_out_of_range, total_overflow and
    // weights_all_zero that applies.
    template <Integer AmountType>
    ALIQUOT_INLINE constexpr Status split_running(Amount& total, AmountType amount,
                                                  std::span<Amount> parts) const noexcept {
        return has_weights_ ? detail::checked_running(weights_, total, amount, parts) : Status::rule_not_monotone;
    }
#endif

    // The same in 64 bits.
    template <Integer AmountType>
    ALIQUOT_INLINE constexpr Status split_running(std::int64_t& total, AmountType amount,
                                                  std::span<std::int64_t> parts) const noexcept {
        return has_weights_ ? detail::checked_running(weights_, total, amount, parts) : Status::rule_not_monotone;
    }

    // On ok, parts[i * amounts.size() + j] is what split gives recipient i of amounts[j]. Otherwise the parts are
    // untouched, and the status is the first of parts_wrong_size, buffers_overlap, path_unavailable and
    // weights_all_zero that applies. Only shares under `last` use the path's vectors.
    Status split_batch(std::span<const std::int64_t> amounts, std::span<std::int64_t> parts,
                       BatchPath path) const noexcept {
        if (has_weights_) {
            return detail::checked_batch(weights_, amounts, parts, path);
        }
        if (const Status status = detail::check_batch(part_count_, amounts, parts, path); status != Status::ok) {
            return status;
        }
        detail::split_on(path, {{shares_, part_count_}, amounts.data(), parts.data(), amounts.size()});
        return Status::ok;
    }

    // The same on best_batch_path().
    Status split_batch(std::span<const std::int64_t> amounts, std::span<std::int64_t> parts) const noexcept {
        return split_batch(amounts, parts, best_batch_path());
    }

private:
    ALIQUOT_INLINE constexpr Plan(std::span<const std::uint32_t> shares, bool are_valid) noexcept
        : part_count_(shares.size()), has_weights_(false), shares_{} {
        if (!are_valid) {
            return;
        }
        for (std::size_t recipient = 0; recipient < shares.size(); ++recipient) {
            shares_[recipient] = static_cast<detail::StoredShare>(shares[recipient]);
        }
    }

    template <class AmountType, class Part>
    ALIQUOT_INLINE constexpr Status split_into(AmountType amount, std::span<Part> parts) const noexcept {
        if (const Status status = detail::check_split(part_count_, amount, parts); status != Status::ok) {
            return status;
        }
        if (has_weights_) [[unlikely]] {
            return detail::split_by_weights(weights_, static_cast<Part>(amount), parts.data());
        }
        detail::with_width(static_cast<Part>(amount), parts.size(), [&](auto narrowest, auto count) ALIQUOT_INLINE {
            detail::split_by_shares(narrowest, shares_, parts.data(), count);
        });
        return Status::ok;
    }

    std::size_t part_count_;
    bool has_weights_;
    // Shares under `last` need nothing prepared, so making such a plan leaves the larger member alone.
    // NOLINTBEGIN(readability-identifier-naming): these are private members of the plan.
    union {
        detail::StoredShare shares_[max_recipients];
        Weights weights_;
    };
    // NOLINTEND(readability-identifier-naming)
};

} // namespace aliquot
