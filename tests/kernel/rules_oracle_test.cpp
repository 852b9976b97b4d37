// Seeded properties of every call on weights, against the plain definitions in Boost's 256-bit integers.
#include "../../reference/plain_rules.hpp"
#include "properties.hpp"

#include <aliquot/aliquot.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace aliquot {
namespace {

using Weights = std::vector<std::uint64_t>;
using Wides = std::vector<Wide>;

constexpr std::size_t most_recipients = 200;

template <class Part>
Wides widen_all(const std::vector<Part>& parts) {
    Wides wides(parts.size());
    std::ranges::transform(parts, wides.begin(), widen);
    return wides;
}

Wide sum_of(const Wides& values) { return std::accumulate(values.begin(), values.end(), Wide(0)); }

template <class Part>
Part draw_magnitude() {
    return draw_amount<Part>() & std::numeric_limits<Part>::max();
}

std::size_t draw_count() { return 1 + draw_below(draw_below(2) == 0 ? max_recipients : most_recipients); }

Rule draw_rule() { return all_rules[draw_below(std::size(all_rules))]; }

// With many zeros and ties. They sum to at most `most` but not to zero, and often to exactly `most`.
template <class Weight>
std::vector<Weight> draw_weights(std::size_t count, Weight most) {
    std::mt19937_64 random(draw_below<std::uint64_t>(1'000'000));
    const Weight each = std::max<Weight>(most / static_cast<Weight>(count) >> draw_below(8 * sizeof(Weight) - 1), 1);
    std::vector<Weight> weights(count);
    Weight room = most;
    for (std::size_t index = 0; index < count; ++index) {
        const auto noise = static_cast<Weight>((detail::Uint128{random()} << 64 | random()) % each) + 1;
        const auto kind = random() % 5;
        weights[index] = kind == 0 ? 0 : kind == 1 ? weights[random() % count] : noise;
        room -= weights[index];
    }
    if (room == most || draw_below(4) == 0) {
        weights[draw_below(count)] += room;
    }
    return weights;
}

Weights draw_weights(std::size_t count) { return draw_weights(count, std::numeric_limits<std::uint64_t>::max()); }

Wides oracle_parts(const Wide& amount, const Weights& weights, Rule rule) {
    Wides parts(weights.size() + (rule == Rule::separate ? 1 : 0));
    reference::PlainSplitter<Wide>(weights, rule).split(amount, std::span(parts));
    return parts;
}

// With a view, and with a plan if the list fits one.
template <class Check>
void with_each_splitter(const Weights& weights, Rule rule, const Check& check) {
    RC_LOG() << name_of(rule) << " at " << rc::toString(weights);
    check(*WeightsView::from_weights(weights, rule));
    if (weights.size() <= max_recipients) {
        check(*Plan::from_weights(weights, rule));
    }
}

template <class Part>
void check_split(Part amount, const Weights& weights, Rule rule) {
    RC_LOG() << widen(amount) << " by ";
    const Wides expected = oracle_parts(widen(amount), weights, rule);
    with_each_splitter(weights, rule, [&](const auto& splitter) {
        std::vector<Part> parts(splitter.part_count());
        RC_ASSERT(splitter.split(amount, parts) == Status::ok);
        RC_ASSERT(widen_all(parts) == expected);
    });
}

template <class Part>
void split_matches_oracle() {
    const Weights weights = draw_weights(draw_count());
    const auto amount = draw_amount<Part>();
    for (const Rule rule : all_rules) {
        check_split(amount, weights, rule);
    }
}

TEST(RulesOracle, SplitIn128Bits) { expect_holds(&split_matches_oracle<Amount>, 300); }
TEST(RulesOracle, SplitIn64Bits) { expect_holds(&split_matches_oracle<std::int64_t>, 300); }

TEST(RulesOracle, EveryCountUpTo200) {
    expect_holds(
        [] {
            for (std::size_t count = 1; count <= most_recipients; ++count) {
                const Weights weights = draw_weights(count);
                for (const Rule rule : all_rules) {
                    check_split(draw_amount<Amount>(), weights, rule);
                }
            }
        },
        1);
}

TEST(RulesOracle, LongListsThatRank) {
    expect_holds(
        [] {
            const Weights weights = draw_weights(20'000);
            check_split(draw_amount<std::int64_t>(), weights, Rule::largest_weight);
            check_split(draw_amount<Amount>(), weights, Rule::largest_remainder);
        },
        2);
}

TEST(RulesOracle, Batch) {
    expect_holds(
        [] {
            const Weights weights = draw_weights(draw_count());
            const Rule rule = draw_rule();
            std::vector<std::int64_t> amounts(draw_below<std::size_t>(5));
            std::ranges::generate(amounts, draw_amount<std::int64_t>);
            with_each_splitter(weights, rule, [&](const auto& splitter) {
                std::vector<std::int64_t> parts(splitter.part_count() * amounts.size());
                RC_ASSERT(splitter.split_batch(amounts, parts) == Status::ok);
                for (std::size_t payment = 0; payment < amounts.size(); ++payment) {
                    const Wides expected = oracle_parts(amounts[payment], weights, rule);
                    for (std::size_t recipient = 0; recipient < expected.size(); ++recipient) {
                        RC_ASSERT(expected[recipient] == parts[recipient * amounts.size() + payment]);
                    }
                }
            });
        },
        200);
}

TEST(RulesOracle, ExactShare) {
    expect_holds([] {
        const Weights weights = draw_weights(2);
        const std::uint64_t sum = weights[0] + weights[1];
        const auto amount = draw_amount<Amount>();
        const auto share = *exact_share<Amount>(amount, weights[0], sum);
        RC_ASSERT(widen(share.floor) == widen(amount) * weights[0] / sum);
        RC_ASSERT(Wide(share.remainder) == abs(widen(amount)) * weights[0] % sum);
    });
}

// Cuts `whole` into a few payments for take(total, amount, parts). After each, the parts so far are the oracle's.
template <class Part, class Take>
Wides check_history(const Wides& weights, Part whole, const Take& take) {
    Wides so_far(weights.size());
    Part total = 0;
    for (int left = 4; left > 0; --left) {
        const Part amount = left == 1 ? whole - total : std::min(draw_magnitude<Part>(), (whole - total) / 2);
        const Wide expected_total = widen(total) + widen(amount);
        std::vector<Part> parts(weights.size());
        RC_ASSERT(take(total, amount, std::span(parts)) == Status::ok);
        RC_ASSERT(widen(total) == expected_total);
        reference::plain_monotone<Wide, Wide>(expected_total, weights, sum_of(weights),
                                              [&](std::size_t recipient, const Wide& expected) {
                                                  RC_ASSERT(widen(parts[recipient]) >= 0);
                                                  so_far[recipient] += widen(parts[recipient]);
                                                  RC_ASSERT(so_far[recipient] == expected);
                                              });
    }
    return so_far;
}

template <class Part>
void stream_matches_oracle() {
    const Weights weights = draw_weights(draw_count());
    with_each_splitter(weights, Rule::monotone, [&](const auto& splitter) {
        check_history(widen_all(weights), draw_magnitude<Part>(), [&](Part& total, Part amount, std::span<Part> parts) {
            return splitter.split_running(total, amount, parts);
        });
    });
}

TEST(RulesOracle, StreamIn128Bits) { expect_holds(&stream_matches_oracle<Amount>, 150); }
TEST(RulesOracle, StreamIn64Bits) { expect_holds(&stream_matches_oracle<std::int64_t>, 150); }

template <class Part>
void refunds_match_oracle() {
    const auto paid = draw_weights(draw_count(), std::numeric_limits<Part>::max());
    const Wides returned = check_history(
        widen_all(paid), std::accumulate(paid.begin(), paid.end(), Part{0}),
        [&](Part& refunded, Part amount, std::span<Part> parts) { return refund(paid, refunded, amount, parts); });
    RC_ASSERT(returned == widen_all(paid));
}

TEST(RulesOracle, RefundsIn128Bits) { expect_holds(&refunds_match_oracle<Amount>, 300); }
TEST(RulesOracle, RefundsIn64Bits) { expect_holds(&refunds_match_oracle<std::int64_t>, 150); }

Fee<Amount> draw_fee() {
    return {draw_magnitude<Amount>(), draw_below(total_shares + 1), draw_magnitude<Amount>(), draw_magnitude<Amount>()};
}

Wide oracle_fee(const Wide& amount, const Fee<Amount>& fee) {
    if (amount < 0) {
        return -oracle_fee(-amount, fee);
    }
    const Wide asked = widen(fee.fixed) + amount * fee.basis_points / 10'000;
    return std::min({amount, widen(fee.cap), std::max(widen(fee.minimum), asked)});
}

TEST(RulesOracle, Fee) {
    expect_holds([] {
        const auto amount = draw_amount<Amount>();
        const Fee<Amount> fee = draw_fee();
        RC_ASSERT(widen(*fee_on(amount, fee)) == oracle_fee(widen(amount), fee));
    });
}

std::uint64_t draw_step() { return draw_below(2) == 0 ? 1 : 1 + draw_magnitude<std::int64_t>() * std::uint64_t{2}; }

// The rule's parts in steps, then what is below one step.
Wides oracle_steps(const Wide& amount, const Weights& weights, Rule rule, std::uint64_t step) {
    Wides parts = oracle_parts(amount / step, weights, rule);
    std::ranges::for_each(parts, [&](Wide& part) { part *= step; });
    parts.push_back(amount % step);
    return parts;
}

TEST(RulesOracle, CashSteps) {
    expect_holds(
        [] {
            const Weights weights = draw_weights(draw_count());
            const Rule rule = draw_rule();
            const auto amount = draw_amount<Amount>();
            const CashStep step{draw_step(), draw_below(2) == 0 ? CashStep::apart : draw_below(weights.size())};
            Wides expected = oracle_steps(widen(amount), weights, rule, step.size);
            if (step.odd_to != CashStep::apart) {
                expected[step.odd_to] += expected.back();
                expected.pop_back();
            }
            with_each_splitter(weights, rule, [&](const auto& splitter) {
                std::vector<Amount> parts(expected.size());
                RC_ASSERT(split_in_steps(splitter, amount, step, parts) == Status::ok);
                RC_ASSERT(widen_all(parts) == expected);
            });
        },
        300);
}

// Grows a tree level by level, and works out what reaches each node as it goes.
TEST(RulesOracle, Tree) {
    expect_holds(
        [] {
            const auto amount = draw_amount<Amount>();
            std::vector<Node<Amount>> nodes(1);
            Wides inflows{widen(amount)};
            Wides kept = inflows;
            for (std::size_t parent = 0; parent < nodes.size() && parent < max_tree_depth; ++parent) {
                const auto add = [&](const Node<Amount>& child, const Wide& inflow) {
                    nodes.push_back(child);
                    inflows.push_back(inflow);
                    kept.push_back(inflow);
                    kept[parent] -= inflow;
                };
                nodes[parent].rule = draw_rule();
                nodes[parent].step = draw_step();
                for (int fees = draw_below(3); fees > 0; --fees) {
                    const Fee<Amount> fee = draw_fee();
                    add({.parent = parent, .takes = Takes::fee, .fee = fee}, oracle_fee(kept[parent], fee));
                }
                if (draw_below(2) == 0) {
                    const Weights weights = draw_weights(1 + draw_below<std::size_t>(40));
                    const Wides parts = oracle_steps(kept[parent], weights, nodes[parent].rule, nodes[parent].step);
                    for (std::size_t child = 0; child < weights.size(); ++child) {
                        add({.parent = parent, .weight = weights[child]}, parts[child]);
                    }
                }
            }
            const auto tree = Tree<Amount>::from_nodes(nodes);
            std::vector<Amount> parts(nodes.size());
            RC_ASSERT(tree->split(amount, parts) == Status::ok);
            RC_ASSERT(widen_all(parts) == kept);
            RC_ASSERT(tree->trace(amount, parts) == Status::ok);
            RC_ASSERT(widen_all(parts) == inflows);
        },
        150);
}

// `unsigned long long` has no double here, so it takes the arithmetic of a processor without 128-bit integers.
TEST(RulesOracle, PortableLimbs) {
    using Limb = unsigned long long;
    static_assert(!detail::HasDouble<Limb>);
    expect_holds([] {
        const auto draw = [] { return static_cast<Limb>(draw_amount<std::int64_t>()); };
        const std::array limbs{draw(), draw(), draw(), draw()};
        const auto [high, low] = detail::multiply_add(limbs[0], limbs[1], limbs[2], limbs[3]);
        RC_ASSERT((Wide(high) << 64) + low == Wide(limbs[0]) * limbs[1] + limbs[2] + limbs[3]);
        const Limb divisor = std::max(draw(), 1ULL);
        const Limb below = draw() % divisor;
        RC_ASSERT(Wide(detail::divide_long<Limb>({below, low}, divisor).quotient) ==
                  ((Wide(below) << 64) + low) / divisor);
    });
}

} // namespace
} // namespace aliquot
