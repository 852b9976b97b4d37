#pragma once

#include <gtest/gtest.h>

#include <cstdint>

namespace assay::test {

// For a longer run: --gtest_repeat=N --gtest_shuffle, which prints the seed of each round.
inline std::uint64_t first_seed() {
    return GTEST_FLAG_GET(shuffle) ? std::uint64_t(testing::UnitTest::GetInstance()->random_seed()) << 20 : 0;
}

} // namespace assay::test
