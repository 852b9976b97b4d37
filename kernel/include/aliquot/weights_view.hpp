// Any number of weights that were validated once, and stay in the caller's memory.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/detail/borrowed.hpp>
#include <aliquot/detail/calls.hpp>
#include <aliquot/detail/weights.hpp>
#include <aliquot/result.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {

// Gives the same parts and statuses as a Plan, through the same calls, and needs no scratch space. The weights must
// outlive the view, and must not change.
class WeightsView {
public:
    // Fails with the first of no_weights, unknown_rule and weights_sum_too_large that applies.
    // A temporary container does not compile.
    template <detail::Borrowed<std::uint64_t> List>
    static constexpr Result<WeightsView> from_weights(List&& weights, Rule rule = Rule::last) noexcept {
        Weights listed{weights, {}};
        if (const Status status = detail::summarise(listed.list, rule, listed.summary); status != Status::ok) {
            return status;
        }
        return WeightsView(listed);
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept { return weights_.size(); }
    [[nodiscard]] constexpr std::size_t part_count() const noexcept { return detail::part_count(size(), rule()); }
    [[nodiscard]] constexpr Rule rule() const noexcept { return weights_.summary.rule; }
    [[nodiscard]] constexpr std::uint64_t weight_sum() const noexcept { return weights_.summary.sum; }

#ifdef __SIZEOF_INT128__
    template <Integer AmountType>
    constexpr Status split(AmountType amount, std::span<Amount> parts) const noexcept {
        return split_into(amount, parts);
    }

    template <Integer AmountType>
    constexpr Status split_running(Amount& total, AmountType amount, std::span<Amount> parts) const noexcept {
        return detail::checked_running(weights_, total, amount, parts);
    }
#endif

    template <Integer AmountType>
    constexpr Status split(AmountType amount, std::span<std::int64_t> parts) const noexcept {
        return split_into(amount, parts);
    }

    template <Integer AmountType>
    constexpr Status split_running(std::int64_t& total, AmountType amount,
                                   std::span<std::int64_t> parts) const noexcept {
        return detail::checked_running(weights_, total, amount, parts);
    }

    Status split_batch(std::span<const std::int64_t> amounts, std::span<std::int64_t> parts) const noexcept {
        return detail::checked_batch(weights_, amounts, parts, BatchPath::portable);
    }

private:
    using Weights = detail::ListedWeights<std::uint64_t, std::span<const std::uint64_t>>;

    constexpr explicit WeightsView(const Weights& weights) noexcept : weights_(weights) {}

    template <class AmountType, class Part>
    constexpr Status split_into(AmountType amount, std::span<Part> parts) const noexcept {
        const Status status = detail::check_split(part_count(), amount, parts);
        return status != Status::ok ? status
                                    : detail::split_by_weights(weights_, static_cast<Part>(amount), parts.data());
    }

    Weights weights_;
};

} // namespace aliquot
