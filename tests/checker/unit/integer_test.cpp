// Integer against APInt, around the sizes at which it changes its form.
#include "expression.hpp"

#include <gtest/gtest.h>
#include <llvm/ADT/SmallVector.h>

namespace assay::test {
namespace {

constexpr unsigned roomy = 1024;

std::vector<llvm::APInt> edge_values() {
    std::vector<llvm::APInt> values;
    for (const unsigned exponent : {0, 2, 31, 62, 63, 64, 65, 126, 127, 128, 200}) {
        for (const int step : {0, 1, 2}) {
            values.push_back(llvm::APInt::getOneBitSet(roomy, exponent) + step - 1);
            values.push_back(-values.back());
        }
    }
    return values;
}

#define EXPECT_SAME(integer, word) EXPECT_EQ((integer).to_string(), to_integer(word, true).to_string())

TEST(Integer, AgreesWithApintOnPairs) {
    for (const llvm::APInt& x : edge_values()) {
        for (const llvm::APInt& y : edge_values()) {
            const Integer a = to_integer(x, true);
            const Integer b = to_integer(y, true);
            SCOPED_TRACE(a.to_string() + ", " + b.to_string());
            EXPECT_SAME(a + b, x + y);
            EXPECT_SAME(a - b, x - y);
            EXPECT_SAME(a * b, x * y);
            EXPECT_SAME(a & b, x & y);
            EXPECT_SAME(a | b, x | y);
            EXPECT_SAME(a ^ b, x ^ y);
            EXPECT_SAME(gcd(a, b), llvm::APIntOps::GreatestCommonDivisor(x.abs(), y.abs()));
            EXPECT_EQ(a < b, x.slt(y));
            EXPECT_EQ(a + b - b, a);
            if (y.isZero()) continue;
            EXPECT_SAME(floor_div(a, b), llvm::APIntOps::RoundingSDiv(x, y, llvm::APInt::Rounding::DOWN));
            EXPECT_SAME(ceil_div(a, b), llvm::APIntOps::RoundingSDiv(x, y, llvm::APInt::Rounding::UP));
        }
    }
}

TEST(Integer, AgreesWithApintOnBits) {
    for (const llvm::APInt& x : edge_values()) {
        const Integer a = to_integer(x, true);
        llvm::SmallVector<char> text;
        x.toStringSigned(text);
        EXPECT_EQ(a.to_string(), std::string(text.begin(), text.end()));
        EXPECT_EQ(a.bit_length(), x.abs().getActiveBits());
        EXPECT_EQ(a.is_zero() ? roomy : a.trailing_zeros(), x.countr_zero());
        for (const unsigned count : {1, 63, 64, 65, 126, 127, 128, 129, 256}) {
            EXPECT_SAME(a << count, x.shl(count));
            EXPECT_SAME(a >> count, x.ashr(count));
            EXPECT_SAME(a.wrap(count), x.trunc(count).zext(roomy));
            EXPECT_SAME(a.wrap_signed(count), x.trunc(count).sext(roomy));
            EXPECT_EQ(a.bit(count), x[count]);
        }
    }
}

} // namespace
} // namespace assay::test
