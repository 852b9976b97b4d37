// Worked examples and refusals of the calls on weights. The examples of docs/rules.md are among them.
#include <aliquot/aliquot.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <vector>

namespace aliquot {
namespace {

using Weights = std::vector<std::uint64_t>;
using Parts = std::vector<std::int64_t>;
using Nodes = std::vector<Node<std::int64_t>>;

constexpr std::int64_t greatest = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t heaviest = std::numeric_limits<std::uint64_t>::max();
constexpr auto no_rule = static_cast<Rule>(6);

Parts parts_of(std::int64_t amount, const Weights& weights, Rule rule) {
    const auto plan = Plan::from_weights(weights, rule);
    Parts parts(plan->part_count());
    Parts from_view = parts;
    EXPECT_EQ(plan->split(amount, parts), Status::ok);
    EXPECT_EQ(WeightsView::from_weights(weights, rule)->split(amount, from_view), Status::ok);
    EXPECT_EQ(parts, from_view);
    return parts;
}

template <class Call>
void expect_refused(Status expected, std::size_t places, const Call& call) {
    Parts parts(places, 77);
    EXPECT_EQ(call(std::span(parts)), expected);
    EXPECT_EQ(parts, Parts(places, 77)) << describe(expected);
}

TEST(Rules, EachPlacesTheDustItsOwnWay) {
    const Weights weights{2, 0, 3, 4, 5, 0};
    EXPECT_EQ(parts_of(39, weights, Rule::last), (Parts{5, 0, 8, 11, 15, 0}));
    EXPECT_EQ(parts_of(39, weights, Rule::separate), (Parts{5, 0, 8, 11, 13, 0, 2}));
    EXPECT_EQ(parts_of(39, weights, Rule::round_robin), (Parts{6, 0, 9, 11, 13, 0}));
    EXPECT_EQ(parts_of(39, weights, Rule::largest_weight), (Parts{5, 0, 8, 12, 14, 0}));
    EXPECT_EQ(parts_of(39, weights, Rule::largest_remainder), (Parts{6, 0, 8, 11, 14, 0}));
    EXPECT_EQ(parts_of(39, weights, Rule::monotone), (Parts{6, 0, 8, 11, 14, 0}));
}

TEST(Rules, TiesGoToTheLowestIndex) {
    for (const Rule rule : {Rule::largest_weight, Rule::largest_remainder}) {
        EXPECT_EQ(parts_of(5, {1, 1, 1}, rule), (Parts{2, 2, 1}));
    }
    EXPECT_EQ(parts_of(1, {1, 1}, Rule::monotone), (Parts{1, 0}));
}

TEST(Rules, NegativeAmountMirrorsItsMagnitude) { EXPECT_EQ(parts_of(-5, {7, 3}, Rule::round_robin), (Parts{-4, -1})); }

TEST(Rules, LargestRemainderCanFallAsTheAmountRises) {
    EXPECT_EQ(parts_of(10, {6, 6, 2}, Rule::largest_remainder), (Parts{4, 4, 2}));
    EXPECT_EQ(parts_of(11, {6, 6, 2}, Rule::largest_remainder), (Parts{5, 5, 1}));
}

TEST(Rules, SharesTakeAnyRule) {
    const std::uint32_t shares[]{7000, 2500, 500};
    for (const Rule rule : all_rules) {
        const auto plan = Plan::from_shares(shares, rule);
        Parts parts(plan->part_count());
        EXPECT_EQ(plan->split(99, parts), Status::ok);
        EXPECT_EQ(parts, parts_of(99, {70, 25, 5}, rule));
        EXPECT_EQ(plan->rule(), rule);
        EXPECT_EQ(plan->weight_sum(), total_shares);
        EXPECT_EQ(Plan::from_shares(std::span(shares).first(2), rule).status(), Status::shares_wrong_total);
    }
    EXPECT_EQ(Plan::from_shares(shares, no_rule).status(), Status::unknown_rule);
}

TEST(Rules, AMillionRecipients) {
    const Weights weights(1'000'000, 3);
    Parts parts(weights.size());
    EXPECT_EQ(WeightsView::from_weights(weights, Rule::largest_remainder)->split(2'000'007, parts), Status::ok);
    EXPECT_EQ(std::count(parts.begin(), parts.begin() + 7, 3), 7);
    EXPECT_EQ(std::ranges::count(parts, 2), 999'993);
}

TEST(Weights, BadListsAreRefused) {
    const auto expect = [](const Weights& weights, Rule rule, Status status) {
        EXPECT_EQ(Plan::from_weights(weights, rule).status(), status);
        EXPECT_EQ(WeightsView::from_weights(weights, rule).status(), status);
    };
    expect({}, no_rule, Status::no_weights);
    expect({heaviest, 1}, no_rule, Status::unknown_rule);
    expect({heaviest, 1}, Rule::last, Status::weights_sum_too_large);
    expect({heaviest, heaviest, 2}, Rule::last, Status::weights_sum_too_large);
    expect({heaviest - 1, 1}, Rule::last, Status::ok);
    EXPECT_EQ(Plan::from_weights(Weights(33, 1)).status(), Status::too_many_weights);
}

TEST(Weights, AllZeroSplitOnlyZero) {
    for (const Rule rule : all_rules) {
        const auto plan = Plan::from_weights(Weights{0, 0, 0}, rule);
        const std::size_t count = plan->part_count();
        EXPECT_EQ(parts_of(0, {0, 0, 0}, rule), Parts(count, 0));
        expect_refused(Status::weights_all_zero, count, [&](auto parts) { return plan->split(-1, parts); });
        expect_refused(Status::weights_all_zero, 2 * count,
                       [&](auto parts) { return plan->split_batch(Parts{0, 1}, parts); });
        expect_refused(Status::weights_all_zero, count + 1,
                       [&](auto parts) { return split_in_steps(*plan, 3, {5}, parts); });
    }
}

TEST(Weights, BadCallsWriteNothing) {
    const auto plan = Plan::from_weights(Weights{1, 2}, Rule::separate);
    expect_refused(Status::parts_wrong_size, 2, [&](auto parts) { return plan->split(5, parts); });
    expect_refused(Status::amount_out_of_range, 3, [&](auto parts) { return plan->split(heaviest, parts); });
    expect_refused(Status::parts_wrong_size, 4, [&](auto parts) { return plan->split_batch(Parts{1, 2}, parts); });
    expect_refused(Status::buffers_overlap, 3, [&](auto parts) { return plan->split_batch(parts.last(1), parts); });
}

TEST(ExactShare, RefusesWhatItCannotHold) {
    EXPECT_EQ(exact_share<std::int64_t>(heaviest, 1, 2).status(), Status::amount_out_of_range);
    EXPECT_EQ(exact_share<Amount>(1, 3, 2).status(), Status::weight_out_of_range);
    EXPECT_EQ(exact_share<Amount>(1, -1, -1).status(), Status::weight_out_of_range);
    EXPECT_EQ(exact_share<Amount>(1, 0, 0).status(), Status::weights_all_zero);
    EXPECT_EQ(exact_share<std::int64_t>(0, 0, 0)->floor, 0);
}

TEST(Running, AMillionSmallPaymentsDoNotDrift) {
    EXPECT_EQ(parts_of(99, {7000, 2500, 500}, Rule::last), (Parts{69, 24, 6}));
    const auto plan = Plan::from_weights(Weights{7000, 2500, 500}, Rule::monotone);
    std::int64_t total = 0;
    Parts parts(3);
    Parts lifetime(3);
    std::vector<Parts> first;
    while (total < 99'000'000 && plan->split_running(total, 99, parts) == Status::ok) {
        std::ranges::transform(lifetime, parts, lifetime.begin(), std::plus{});
        if (first.size() < 3) {
            first.push_back(parts);
        }
    }
    EXPECT_EQ(first, (std::vector<Parts>{{69, 25, 5}, {70, 24, 5}, {69, 25, 5}}));
    EXPECT_EQ(lifetime, (Parts{69'300'000, 24'750'000, 4'950'000}));
}

TEST(Running, RefusalsLeaveTheTotal) {
    const auto expect = [](Status status, const Plan& plan, std::int64_t before, Amount amount, std::size_t places) {
        std::int64_t total = before;
        expect_refused(status, places, [&](auto parts) { return plan.split_running(total, amount, parts); });
        EXPECT_EQ(total, before);
    };
    const Plan plan = *Plan::from_weights(Weights{1, 2}, Rule::monotone);
    expect(Status::rule_not_monotone, *Plan::from_weights(Weights{1, 2}), 0, 1, 2);
    expect(Status::rule_not_monotone, *Plan::from_shares(std::vector{5000U, 5000U}), 0, 1, 2);
    expect(Status::parts_wrong_size, plan, 0, 1, 3);
    expect(Status::total_negative, plan, -1, 1, 2);
    expect(Status::amount_negative, plan, 1, -1, 2);
    expect(Status::amount_out_of_range, plan, 0, Amount{greatest} + 1, 2);
    expect(Status::total_overflow, plan, greatest, 1, 2);
    expect(Status::weights_all_zero, *Plan::from_weights(Weights{0, 0}, Rule::monotone), 0, 1, 2);
}

TEST(Refund, NobodyReturnsMoreThanTheyGot) {
    EXPECT_EQ(parts_of(999, {4500, 4500, 1000}, Rule::last), (Parts{449, 449, 101}));
    const Parts paid{450, 450, 100};
    std::int64_t refunded = 0;
    Parts parts(3);
    EXPECT_EQ(refund(paid, refunded, 999, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{450, 449, 100}));
    EXPECT_EQ(refund(paid, refunded, 1, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{0, 1, 0}));
    EXPECT_EQ(refunded, 1000);
}

TEST(Refund, RefusalsLeaveTheTotal) {
    const auto expect = [](Status status, const Parts& paid, std::int64_t before, Amount amount, std::size_t places) {
        std::int64_t refunded = before;
        expect_refused(status, places, [&](auto parts) { return refund(paid, refunded, amount, parts); });
        EXPECT_EQ(refunded, before);
    };
    expect(Status::no_weights, {}, 0, 0, 0);
    expect(Status::parts_wrong_size, {1, 2}, 0, 1, 3);
    expect(Status::paid_negative, {5, -1}, 0, 1, 2);
    expect(Status::paid_sum_too_large, {greatest, 1}, 0, 1, 2);
    expect(Status::total_negative, {1, 2}, -1, 1, 2);
    expect(Status::amount_negative, {1, 2}, 1, -1, 2);
    expect(Status::amount_out_of_range, {1, 2}, 0, Amount{greatest} + 1, 2);
    expect(Status::refund_too_large, {1, 2}, 2, 2, 2);
    expect(Status::refund_too_large, {1, 2}, 4, 0, 2);
    expect(Status::refund_too_large, {1, 2}, greatest, greatest, 2);
    expect(Status::refund_too_large, {0, 0}, 0, 1, 2);
}

TEST(Refund, WillNotOverwriteWhatWasPaid) {
    std::int64_t refunded = 0;
    for (const std::size_t start : {0U, 1U, 2U}) {
        expect_refused(Status::buffers_overlap, 4,
                       [&](auto both) { return refund(both.subspan(start, 2), refunded, 1, both.subspan(1, 2)); });
    }
}

TEST(Fee, IsHeldBetweenItsLimitsAndTheAmount) {
    constexpr Fee<std::int64_t> fee{.fixed = 30, .basis_points = 290, .minimum = 50, .cap = 500};
    EXPECT_EQ(*fee_on(10'000, fee), 320);
    EXPECT_EQ(*fee_on(-10'000, fee), -320);
    EXPECT_EQ(*fee_on(100, fee), 50);
    EXPECT_EQ(*fee_on(20, fee), 20);
    EXPECT_EQ(*fee_on(1'000'000, fee), 500);
    EXPECT_EQ(*fee_on(-greatest - 1, Fee<std::int64_t>{greatest, 10'000}), -greatest);
}

TEST(Fee, BadOnesAreRefused) {
    using Terms = Fee<std::int64_t>;
    for (const Terms& fee : {Terms{.fixed = -1}, Terms{.minimum = -1}, Terms{.cap = -1}}) {
        EXPECT_EQ(fee_on(1, fee).status(), Status::fee_negative);
    }
    EXPECT_EQ(fee_on(1, Terms{.basis_points = 10'001}).status(), Status::fee_rate_too_large);
    EXPECT_EQ(fee_on(heaviest, Terms{}).status(), Status::amount_out_of_range);
}

TEST(CashStep, WhatIsBelowOneStepGoesWhereItIsTold) {
    const auto plan = Plan::from_weights(Weights{1, 1, 1}, Rule::round_robin);
    Parts parts(4);
    EXPECT_EQ(split_in_steps(*plan, 1003, {5}, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{335, 335, 330, 3}));
    parts.resize(3);
    EXPECT_EQ(split_in_steps(*plan, -1003, {5, 2}, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{-335, -335, -333}));

    const auto expect = [&](Status status, Amount amount, CashStep step) {
        expect_refused(status, 3, [&](auto places) { return split_in_steps(*plan, amount, step, places); });
    };
    expect(Status::step_zero, 1, {0, 0});
    expect(Status::odd_place_unknown, 1, {5, 3});
    expect(Status::parts_wrong_size, 1, {5});
    expect(Status::amount_out_of_range, heaviest, {5, 0});
}

TEST(Tree, FeesComeFirstAndInOrder) {
    const Nodes nodes{{},
                      {.takes = Takes::fee, .fee = {.fixed = 30, .basis_points = 290}},
                      {.takes = Takes::fee, .fee = {.basis_points = 1000}},
                      {.weight = 3, .rule = Rule::separate},
                      {.weight = 1},
                      {.parent = 3, .weight = 1},
                      {.parent = 3, .weight = 2}};
    const auto tree = Tree<std::int64_t>::from_nodes(nodes);
    Parts parts(7);
    EXPECT_EQ(tree->split(10'001, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{0, 320, 968, 0, 2179, 2178, 4356}));
    EXPECT_EQ(tree->trace(10'001, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{10'001, 320, 968, 6534, 2179, 2178, 4356}));
    expect_refused(Status::parts_wrong_size, 6, [&](auto places) { return tree->trace(1, places); });
    expect_refused(Status::amount_out_of_range, 7, [&](auto places) { return tree->split(heaviest, places); });
}

Nodes chain_of_depth(std::size_t depth) {
    Nodes nodes(depth + 1, {.weight = 1});
    for (std::size_t index = 1; index <= depth; ++index) {
        nodes[index].parent = index - 1;
    }
    return nodes;
}

TEST(Tree, AFaultNamesItsNode) {
    const auto expect = [](const Nodes& nodes, Status status, std::size_t node) {
        EXPECT_EQ(Tree<std::int64_t>::from_nodes(nodes).status(), status);
        EXPECT_EQ(find_tree_fault<std::int64_t>(nodes).node, node) << describe(status);
    };
    constexpr Node<std::int64_t> leaf{.weight = 1};
    expect({}, Status::no_weights, 0);
    expect({{}, {.rule = no_rule}}, Status::unknown_rule, 1);
    expect({{.step = 0}}, Status::step_zero, 0);
    expect({{}, {.parent = 1}}, Status::tree_out_of_order, 1);
    expect({{}, {.parent = 2}, {.parent = 1}}, Status::tree_out_of_order, 1);
    expect({{}, leaf, {.parent = 1}, leaf}, Status::tree_out_of_order, 3);
    expect({{}, leaf, {.takes = Takes::fee}}, Status::fee_after_weight, 2);
    expect({{}, {.takes = Takes::fee, .fee = {.cap = -1}}}, Status::fee_negative, 1);
    expect({{}, leaf, {.parent = 1}}, Status::weights_all_zero, 1);
    expect({{}, leaf, {.weight = heaviest}}, Status::weights_sum_too_large, 0);
    expect(chain_of_depth(max_tree_depth), Status::ok, 0);
    expect(chain_of_depth(max_tree_depth + 1), Status::tree_too_deep, max_tree_depth + 1);
}

} // namespace
} // namespace aliquot
