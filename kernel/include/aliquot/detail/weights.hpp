// The two ways to hold weights. The rules ask the same of each.
#pragma once

#include <aliquot/detail/halving.hpp>
#include <aliquot/detail/ranking.hpp>
#include <aliquot/detail/ratio.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>

namespace aliquot::detail {

// What one pass over the weights learns.
template <class Limb>
struct Summary {
    Limb sum;
    // The last recipient whose weight is not zero, or the first if all are.
    std::size_t last;
    Rule rule;
};

// On ok, fills in the summary. Otherwise the first of no_weights, unknown_rule and weights_sum_too_large that applies.
template <class List, class Limb>
constexpr Status summarise(const List& list, Rule rule, Summary<Limb>& summary) noexcept {
    if (list.size() == 0) {
        return Status::no_weights;
    }
    if (!is_known(rule)) {
        return Status::unknown_rule;
    }
    Limb sum = 0;
    std::size_t last = 0;
    bool has_wrapped = false;
    for (std::size_t recipient = 0; recipient < list.size(); ++recipient) {
        const Limb weight = list[recipient];
        has_wrapped |= weight > ~sum;
        sum += weight;
        last = weight != 0 ? recipient : last;
    }
    summary = {sum, last, rule};
    return has_wrapped ? Status::weights_sum_too_large : Status::ok;
}

// Any number of weights, in someone else's list. Each payment works out amount / sum once.
template <class LimbType, class List>
struct ListedWeights {
    using Limb = LimbType;
    static constexpr bool is_prepared = false;

    List list;
    Summary<Limb> summary;

    constexpr std::size_t size() const noexcept { return list.size(); }
    constexpr Limb operator[](std::size_t recipient) const noexcept { return list[recipient]; }

    // A function from a recipient to its floor.
    template <class Word>
    constexpr auto floors_of(Word magnitude) const noexcept {
        return [list = list, each = ratio_of<2>(magnitude, as_divisor(summary.sum))](std::size_t recipient)
                   ALIQUOT_INLINE -> Word { return times<Rounding::down>(each, Limb{list[recipient]}); };
    }

    template <class Money, class Pay>
    ALIQUOT_INLINE constexpr void split_monotone(std::size_t count, Money money, const Pay& pay) const noexcept {
        split_by_halving<Limb>(list, count, summary.sum, money, pay);
    }
};

// A copy of at most max_recipients weights, with every division and every sorting of them done.
template <class LimbType>
class PreparedWeights {
public:
    using Limb = LimbType;
    static constexpr bool is_prepared = true;

    Summary<Limb> summary;

    template <class List>
    constexpr PreparedWeights(const List& list, Summary<Limb> of_list) noexcept : summary(of_list), size_(list.size()) {
        for (std::size_t recipient = 0; recipient < size_; ++recipient) {
            weights_[recipient] = list[recipient];
        }
        if (summary.rule == Rule::monotone) {
            prepare_cuts();
            return;
        }
        for (std::size_t recipient = 0; recipient < size_; ++recipient) {
            ratios_[recipient] = ratio_of<places>(weights_[recipient], as_divisor(summary.sum));
        }
        if (summary.rule == Rule::largest_weight) {
            rank(weights_, size_, ranks_);
        }
    }

    constexpr std::size_t size() const noexcept { return size_; }
    constexpr Limb operator[](std::size_t recipient) const noexcept { return weights_[recipient]; }

    // Only under largest_weight.
    constexpr const Ranks& ranks() const noexcept { return ranks_; }

    // Not under monotone.
    template <class Word>
    constexpr auto floors_of(Word magnitude) const noexcept {
        return [this, magnitude](std::size_t recipient)
                   ALIQUOT_INLINE -> Word { return times<Rounding::down>(ratios_[recipient], magnitude); };
    }

    // Only under monotone.
    template <class Money, class Pay>
    ALIQUOT_INLINE constexpr void split_monotone(std::size_t count, Money money, const Pay& pay) const noexcept {
        const auto* ratio = ratios_;
        const auto first_half = [&](std::size_t, std::size_t, Money both) ALIQUOT_INLINE {
            const auto& cut = *ratio++;
            return share_of(both, [&](auto amount) ALIQUOT_INLINE { return times<Rounding::nearest>(cut, amount); });
        };
        halve(count, money, first_half,
              [&](std::size_t recipient, Money held) ALIQUOT_INLINE { pay(recipient, part_of(held)); });
    }

private:
    static constexpr int places = HasDouble<Limb> ? 3 : 2;

    constexpr void prepare_cuts() noexcept {
        auto* ratio = ratios_;
        const auto record = [&](std::size_t begin, std::size_t middle, Limb sum) {
            const auto first = sum_between<Limb>(weights_, begin, middle);
            *ratio++ = ratio_of<places>(first, as_divisor(sum));
            return first;
        };
        halve(size_, summary.sum, record, [](std::size_t, Limb) {});
    }

    std::size_t size_;
    Limb weights_[max_recipients]{};
    // Each recipient's share of the sum or, under monotone, each cut's share for its first half, in halve's order.
    Ratio<Limb, Limb, places> ratios_[max_recipients]{};
    Ranks ranks_{};
};

} // namespace aliquot::detail
