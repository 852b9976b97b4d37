// The rules as they are defined, multiplying and then dividing in an integer type that the caller says is wide enough.
// The tests compare the kernel with this, and the benchmark times it. It shares only the names of the rules with it.
#pragma once

#include <aliquot/rule.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace aliquot::reference {

// Calls pay(recipient, part) with each `monotone` part of an amount that is not negative.
template <class Int, class Weight, class Pay>
void plain_monotone(const Int& amount, std::span<const Weight> weights, const Weight& sum, const Pay& pay,
                    std::size_t first = 0) {
    if (weights.size() == 1) {
        pay(first, amount);
        return;
    }
    const std::size_t cut = (weights.size() + 1) / 2;
    Weight left = 0;
    for (const Weight& weight : weights.first(cut)) {
        left += weight;
    }
    const Int to_left = sum == 0 ? Int(0) : (2 * amount * left + sum) / (2 * Int(sum));
    plain_monotone<Int, Weight>(to_left, weights.first(cut), left, pay, first);
    plain_monotone<Int, Weight>(amount - to_left, weights.subspan(cut), sum - left, pay, first + cut);
}

// A running split, or a refund: what `monotone` gives of the total after, less what it gave of the total before.
template <class Int, class Weight, class Part>
void plain_difference(const Int& before, const Int& after, std::span<const Weight> weights, const Weight& sum,
                      std::span<Part> parts) {
    plain_monotone(after, weights, sum, [&](std::size_t index, const Int& part) { parts[index] = Part(part); });
    plain_monotone(before, weights, sum, [&](std::size_t index, const Int& part) { parts[index] -= Part(part); });
}

// Weights that are not all zero, and a rule. It allocates only when it is made.
template <class Int>
class PlainSplitter {
public:
    PlainSplitter(std::span<const std::uint64_t> weights, Rule rule) : weights_(weights), rule_(rule) {
        for (std::size_t recipient = 0; recipient < weights.size(); ++recipient) {
            sum_ += weights[recipient];
            if (weights[recipient] != 0) {
                claims_.push_back({0, recipient});
            }
        }
        ranked_ = claims_;
    }

    [[nodiscard]] std::uint64_t sum() const { return sum_; }

    template <class Part>
    void split(const Int& amount, std::span<Part> parts) {
        if (amount < 0) {
            split(-amount, parts);
            std::ranges::transform(parts, parts.begin(), [](const Part& part) { return -part; });
        } else if (rule_ == Rule::monotone) {
            plain_monotone(amount, weights_, sum_,
                           [&](std::size_t index, const Int& part) { parts[index] = Part(part); });
        } else {
            auto dust = Part(amount);
            for (std::size_t recipient = 0; recipient < weights_.size(); ++recipient) {
                parts[recipient] = Part(amount * weights_[recipient] / sum_);
                dust -= parts[recipient];
            }
            place_dust(amount, static_cast<std::size_t>(dust), parts);
        }
    }

private:
    struct Claim {
        std::uint64_t key;
        std::size_t recipient;
    };

    template <class Part>
    void place_dust(const Int& amount, std::size_t dust, std::span<Part> parts) {
        if (rule_ == Rule::last) {
            parts[claims_.back().recipient] += Part(dust);
        } else if (rule_ == Rule::separate) {
            parts.back() = Part(dust);
        } else {
            if (rule_ != Rule::round_robin) {
                bring_largest_to_front(amount, dust, parts);
            }
            for (const Claim& claim : std::span(ranked_).first(dust)) {
                parts[claim.recipient] += 1;
            }
        }
    }

    template <class Part>
    void bring_largest_to_front(const Int& amount, std::size_t count, std::span<Part> floors) {
        std::ranges::transform(claims_, ranked_.begin(), [&](Claim claim) {
            const std::uint64_t weight = weights_[claim.recipient];
            claim.key = rule_ == Rule::largest_weight
                            ? weight
                            : static_cast<std::uint64_t>(amount * weight - Int(floors[claim.recipient]) * sum_);
            return claim;
        });
        std::ranges::nth_element(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(count), [](Claim a, Claim b) {
            return a.key != b.key ? a.key > b.key : a.recipient < b.recipient;
        });
    }

    std::span<const std::uint64_t> weights_;
    Rule rule_;
    std::uint64_t sum_ = 0;
    // Those with a weight: in order, and with the winners of the dust first.
    std::vector<Claim> claims_;
    std::vector<Claim> ranked_;
};

} // namespace aliquot::reference
