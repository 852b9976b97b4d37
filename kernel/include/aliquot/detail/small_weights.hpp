// Floors by two products of one limb each, for a batch on a processor that lacks a wide multiply.
#pragma once

#include <aliquot/detail/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace aliquot::detail {

// Prepared weights whose sum is small, such as shares or percentages. Each payment divides once.
class SmallWeights {
public:
    using Limb = std::uint64_t;
    static constexpr bool is_prepared = true;
    static constexpr Limb greatest_sum = 0xffff;

    Summary<Limb> summary;

    constexpr explicit SmallWeights(const PreparedWeights<Limb>& weights) noexcept
        : summary(weights.summary), weights_(weights), reciprocal_((Limb{1} << shift) / as_divisor(summary.sum) + 1) {}

    constexpr std::size_t size() const noexcept { return weights_.size(); }
    constexpr Limb operator[](std::size_t recipient) const noexcept { return weights_[recipient]; }
    constexpr const Ranks& ranks() const noexcept { return weights_.ranks(); }

    // The reciprocal is too large by at most 2^-48, and remainder * weight is below 2^32. So their product is too
    // large by less than 2^-16, which is less than 1 / sum and cannot reach the next integer.
    constexpr auto floors_of(Limb magnitude) const noexcept {
        const auto divided = divide(magnitude, as_divisor(summary.sum));
        return [&weights = weights_, whole = divided.quotient,
                fraction = divided.remainder * reciprocal_](std::size_t recipient)
                   ALIQUOT_INLINE { return whole * weights[recipient] + (fraction * weights[recipient] >> shift); };
    }

    template <class Money, class Pay>
    ALIQUOT_INLINE constexpr void split_monotone(std::size_t count, Money money, const Pay& pay) const noexcept {
        weights_.split_monotone(count, money, pay);
    }

private:
    static constexpr int shift = 48;

    const PreparedWeights<Limb>& weights_;
    Limb reciprocal_;
};

} // namespace aliquot::detail
