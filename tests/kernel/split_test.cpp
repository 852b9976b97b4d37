// Worked examples and refusals of single payments.
#include <aliquot/aliquot.hpp>

#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <set>
#include <string>
#include <vector>

namespace aliquot {
namespace {

using Shares = std::vector<std::uint32_t>;
using Parts = std::vector<Amount>;

constexpr Amount greatest = std::numeric_limits<Amount>::max();
constexpr Amount least = std::numeric_limits<Amount>::min();

Parts parts_of(Amount amount, const Shares& shares) {
    Parts parts(shares.size());
    EXPECT_EQ(Plan::from_shares(shares)->split(amount, parts), Status::ok);
    return parts;
}

Shares valid_shares(std::uint32_t count) {
    Shares shares(count, 1);
    shares.back() += total_shares - count;
    return shares;
}

TEST(Split, LastRecipientTakesTheDust) {
    EXPECT_EQ(parts_of(100, {3333, 3333, 3334}), (Parts{33, 33, 34}));
    EXPECT_EQ(parts_of(99, {7000, 2500, 500}), (Parts{69, 24, 6}));
    EXPECT_EQ(parts_of(1, {9999, 1}), (Parts{0, 1}));
    EXPECT_EQ(parts_of(0, {5000, 5000}), (Parts{0, 0}));
}

TEST(Split, NegativeAmountMirrorsItsMagnitude) { EXPECT_EQ(parts_of(-99, {7000, 2500, 500}), (Parts{-69, -24, -6})); }

TEST(Split, TakesTheLeastAndGreatestAmounts) {
    EXPECT_EQ(parts_of(least, {10'000}), Parts{least});
    EXPECT_EQ(parts_of(least, {5000, 5000}), (Parts{least / 2, least / 2}));
    EXPECT_EQ(parts_of(greatest, {5000, 5000}), (Parts{greatest / 2, greatest / 2 + 1}));
}

TEST(Split, RefusesAWrongSizeAndWritesNothing) {
    const Plan plan = *Plan::from_shares(valid_shares(2));
    for (const std::size_t size : {0, 1, 3}) {
        Parts wide(size, 7);
        std::vector<std::int64_t> narrow(size, 7);
        EXPECT_EQ(plan.split(100, wide), Status::parts_wrong_size);
        EXPECT_EQ(plan.split(100, narrow), Status::parts_wrong_size);
        EXPECT_EQ(wide, Parts(size, 7));
        EXPECT_EQ(narrow, std::vector<std::int64_t>(size, 7));
    }
}

TEST(Split, RefusesAnAmountTooWideForTheParts) {
    const Plan plan = *Plan::from_shares(valid_shares(1));
    std::array<std::int64_t, 1> narrow{7};
    EXPECT_EQ(plan.split((Amount{1} << 64) + 5, narrow), Status::amount_out_of_range);
    EXPECT_EQ(plan.split(-(Amount{1} << 63) - 1, narrow), Status::amount_out_of_range);
    EXPECT_EQ(plan.split(std::uint64_t{1} << 63, narrow), Status::amount_out_of_range);
    EXPECT_EQ(narrow[0], 7);

    std::array<Amount, 1> wide{7};
    EXPECT_EQ(plan.split(static_cast<unsigned __int128>(least), wide), Status::amount_out_of_range);
    EXPECT_EQ(wide[0], 7);
    EXPECT_EQ(plan.split(~std::uint64_t{0}, wide), Status::ok);
    EXPECT_EQ(wide[0], (Amount{1} << 64) - 1);
}

TEST(Plan, KeepsItsOwnShares) {
    Shares shares{2500, 7500};
    const Plan plan = *Plan::from_shares(shares);
    shares.assign({7500, 2500});
    Parts parts(plan.size());
    EXPECT_EQ(plan.split(100, parts), Status::ok);
    EXPECT_EQ(parts, (Parts{25, 75}));
}

TEST(Shares, EachProblemHasItsStatus) {
    const std::vector<std::pair<Shares, Status>> cases{
        {valid_shares(1), Status::ok},
        {valid_shares(32), Status::ok},
        {{}, Status::no_shares},
        {valid_shares(33), Status::too_many_shares},
        {Shares(33, 0), Status::too_many_shares},
        {{10'000, 0}, Status::share_zero},
        {{0, 10'001}, Status::share_zero},
        {{10'001, 0}, Status::share_out_of_range},
        {{0xffff'ffff, 10'001}, Status::share_out_of_range}, // Sums to 10'000 in 32 bits.
        {{5000, 4999}, Status::shares_wrong_total},
        {{5000, 5001}, Status::shares_wrong_total},
    };
    for (const auto& [shares, status] : cases) {
        EXPECT_EQ(validate_shares(shares), status) << testing::PrintToString(shares);
        EXPECT_EQ(Plan::from_shares(shares).status(), status) << testing::PrintToString(shares);
    }
}

TEST(SplitPart, TakesTheEndsOfItsDomain) {
    EXPECT_EQ(*split_part(greatest, 10'000), greatest);
    EXPECT_EQ(*split_part(greatest, 0), 0);
    EXPECT_EQ(*split_part(0, 10'000), 0);
}

TEST(SplitPart, RefusesTheRest) {
    EXPECT_EQ(split_part(-1, 5000).status(), Status::amount_negative);
    EXPECT_EQ(split_part(least, 10'001).status(), Status::amount_negative);
    EXPECT_EQ(split_part(static_cast<unsigned __int128>(least), 1).status(), Status::amount_out_of_range);
    EXPECT_EQ(split_part(1, 10'001).status(), Status::share_out_of_range);
    EXPECT_EQ(split_part(1, -1).status(), Status::share_out_of_range);
    EXPECT_EQ(split_part(1, (std::uint64_t{1} << 32) + 5000).status(), Status::share_out_of_range);
}

TEST(SplitPart, IsExactForEveryRemainder) {
    for (const std::uint32_t share : {1U, 7U, 3333U, 9973U, 9999U, 10'000U}) {
        for (std::uint32_t amount = 0; amount < total_shares; ++amount) {
            ASSERT_EQ(*split_part(amount, share), amount * share / total_shares) << amount << " at " << share;
        }
    }
}

TEST(Status, EachHasItsOwnDescription) {
    std::set<std::string> descriptions{describe(static_cast<Status>(255))};
    for (int number = 0; number <= static_cast<int>(Status::tree_too_deep); ++number) {
        EXPECT_TRUE(descriptions.insert(describe(static_cast<Status>(number))).second) << number;
    }
}

TEST(ResultDeathTest, TrapsWithoutAValue) {
    const auto plan = Plan::from_shares({});
    EXPECT_DEATH(static_cast<void>(plan->size()), "");
    EXPECT_DEATH(static_cast<void>(*split_part(-1, 1)), "");
    EXPECT_DEATH(static_cast<void>(Result<Amount>(Status::ok)), "");
}

} // namespace
} // namespace aliquot
