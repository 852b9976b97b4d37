// The batch, on each path that this processor has.
#include <aliquot/aliquot.hpp>

#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace aliquot {
namespace {

using Words = std::vector<std::int64_t>;

constexpr Plan thirds = *Plan::from_shares(std::array<std::uint32_t, 3>{3333, 3333, 3334});

// Neighbours of each power of two and of a multiple of 10'000 beside it, in both signs.
Words boundary_amounts() {
    Words amounts{std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max()};
    for (int bits = 0; bits < 63; ++bits) {
        const std::int64_t power = std::int64_t{1} << bits;
        for (const std::int64_t centre : {power, power - power % total_shares}) {
            amounts.insert(amounts.end(), {centre - 1, centre, centre + 1, 1 - centre, -centre, -1 - centre});
        }
    }
    return amounts;
}

Plan random_plan(std::size_t count, std::mt19937_64& random) {
    std::vector<std::uint32_t> shares(count, 1);
    auto left = static_cast<std::uint32_t>(total_shares - count);
    for (std::uint32_t& share : shares) {
        const auto extra = &share == &shares.back() ? left : static_cast<std::uint32_t>(random() % (left + 1));
        share += extra;
        left -= extra;
    }
    return *Plan::from_shares(shares);
}

class Batch : public testing::TestWithParam<BatchPath> {
protected:
    void SetUp() override {
        if (!is_available(GetParam())) {
            GTEST_SKIP() << describe(Status::path_unavailable);
        }
    }

    static void expect_equal_to_split(const Plan& plan, const Words& amounts) {
        Words parts(plan.size() * amounts.size(), 7);
        ASSERT_EQ(plan.split_batch(amounts, parts, GetParam()), Status::ok);
        Words expected(plan.size());
        for (std::size_t payment = 0; payment < amounts.size(); ++payment) {
            ASSERT_EQ(plan.split(amounts[payment], expected), Status::ok);
            for (std::size_t recipient = 0; recipient < plan.size(); ++recipient) {
                ASSERT_EQ(parts[recipient * amounts.size() + payment], expected[recipient])
                    << "recipient " << recipient << " of " << amounts[payment];
            }
        }
    }
};

TEST_P(Batch, EqualsSplitAtBoundaries) {
    std::mt19937_64 random(1);
    for (std::size_t count = 1; count <= max_recipients; ++count) {
        expect_equal_to_split(random_plan(count, random), boundary_amounts());
    }
}

TEST_P(Batch, EqualsSplitAtEachLength) {
    std::mt19937_64 random(2);
    for (std::size_t count = 1; count <= max_recipients; ++count) {
        for (Words amounts; amounts.size() <= 33; amounts.push_back(static_cast<std::int64_t>(random()))) {
            expect_equal_to_split(random_plan(count, random), amounts);
        }
    }
}

TEST_P(Batch, RefusesAWrongSizeAndWritesNothing) {
    for (const std::size_t size : {0, 8, 23, 25, 27}) {
        Words parts(size, 7);
        EXPECT_EQ(thirds.split_batch(Words(8, 100), parts, GetParam()), Status::parts_wrong_size);
        EXPECT_EQ(parts, Words(size, 7));
    }
}

TEST_P(Batch, RefusesEveryOverlapButNotNeighbours) {
    for (std::size_t start = 0; start <= 32; ++start) {
        Words memory(40, 100);
        const std::span all(memory);
        const bool overlaps = start != 0 && start != 32;
        EXPECT_EQ(thirds.split_batch(all.subspan(start, 8), all.subspan(8, 24), GetParam()),
                  overlaps ? Status::buffers_overlap : Status::ok);
        EXPECT_EQ(memory == Words(40, 100), overlaps);
    }
}

std::string path_name(const testing::TestParamInfo<BatchPath>& test) {
    return std::array{"portable", "avx2", "avx512"}.at(static_cast<std::size_t>(test.param));
}

INSTANTIATE_TEST_SUITE_P(On, Batch, testing::Values(BatchPath::portable, BatchPath::avx2, BatchPath::avx512),
                         path_name);

TEST(BatchPath, DefaultWritesARowForEachRecipient) {
    Words parts(6);
    EXPECT_EQ(thirds.split_batch(Words{100, -1000}, parts), Status::ok);
    EXPECT_EQ(parts, (Words{33, -333, 33, -333, 34, -334}));
}

TEST(BatchPath, BestIsTheWidestAvailable) {
    EXPECT_TRUE(is_available(best_batch_path()));
    for (const BatchPath path : {BatchPath::avx2, BatchPath::avx512}) {
        EXPECT_TRUE(path <= best_batch_path() || !is_available(path));
    }
}

TEST(BatchPath, OneThatIsLackingIsRefused) {
    Words parts(3, 7);
    EXPECT_EQ(thirds.split_batch(Words{100}, parts, static_cast<BatchPath>(200)), Status::path_unavailable);
    EXPECT_EQ(parts, Words(3, 7));
}

} // namespace
} // namespace aliquot
