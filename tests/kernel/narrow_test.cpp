// The kernel's own templates on limbs of a few bits, where every input can be tried. Only clang has such integers.
#include "../../reference/plain_rules.hpp"

#include <aliquot/aliquot.hpp>

#include <gtest/gtest.h>

#include <array>
#include <utility>
#include <vector>

namespace aliquot::detail {

template <int Bits>
using Unsigned = unsigned _BitInt(Bits);

template <int Bits>
inline constexpr int bits_of<unsigned _BitInt(Bits)> = Bits;

// Four bits stand for a limb with a double, eight for that double, and six for a limb on a processor without one.
template <>
struct DoubleOf<Unsigned<4>> {
    using Type = Unsigned<8>;
};

namespace {

using Limb = Unsigned<4>;
using Weights = std::vector<std::uint64_t>;

template <class Word>
constexpr int values_of = 1 << bits_of<Word>;

// Counts the inputs on which `is_right` is false. There are too many for an EXPECT each.
template <std::size_t Count, class IsRight, class... Chosen>
int count_wrong(const std::array<int, Count>& limits, const IsRight& is_right, Chosen... chosen) {
    if constexpr (sizeof...(chosen) == Count) {
        return is_right(chosen...) ? 0 : 1;
    } else {
        int wrong = 0;
        for (int value = 0; value < limits[sizeof...(chosen)]; ++value) {
            wrong += count_wrong(limits, is_right, chosen..., value);
        }
        return wrong;
    }
}

template <class Word>
void expect_long_arithmetic_right() {
    constexpr int base = values_of<Word>;
    const auto multiplies = [](int a, int b, int c, int d) {
        const auto [high, low] = multiply_add(Word(a), Word(b), Word(c), Word(d));
        return int(high) * base + int(low) == a * b + c + d;
    };
    const auto divides = [](int high, int low, int divisor) {
        if (high >= divisor) {
            return true;
        }
        const auto [quotient, remainder] = divide_long<Word>({Word(high), Word(low)}, Word(divisor));
        return int(remainder) < divisor && int(quotient) * divisor + int(remainder) == high * base + low;
    };
    EXPECT_EQ(count_wrong(std::array{base, base, base, base}, multiplies), 0);
    EXPECT_EQ(count_wrong(std::array{base, base, base}, divides), 0);
}

TEST(Narrow, LongArithmeticWithADouble) { expect_long_arithmetic_right<Limb>(); }
TEST(Narrow, LongArithmeticWithoutOne) { expect_long_arithmetic_right<Unsigned<6>>(); }

TEST(Narrow, DivisionByDigits) {
    using Word = Unsigned<8>;
    const auto divides = [](int high, int low, int divisor) {
        return high >= divisor ||
               int(divide_by_digits<Limb>({Word(high), Word(low)}, Word(divisor))) == (high * 256 + low) / divisor;
    };
    EXPECT_EQ(count_wrong(std::array{128, 256, 128}, divides), 0);
}

// Every list of one to `longest` weights whose sum is from 1 to `most`.
template <class Visit>
void for_each_list(std::size_t longest, std::uint64_t most, const Visit& visit, Weights list = {},
                   std::uint64_t sum = 0) {
    if (sum != 0) {
        visit(list, sum);
    }
    for (list.push_back(0); list.size() <= longest && sum + list.back() <= most; ++list.back()) {
        for_each_list(longest, most, visit, list, sum + list.back());
    }
}

template <class LimbType>
struct NarrowList {
    std::span<const std::uint64_t> weights;

    [[nodiscard]] std::size_t size() const { return weights.size(); }
    LimbType operator[](std::size_t index) const { return LimbType(weights[index]); }
};

template <class LimbType>
ListedWeights<LimbType, NarrowList<LimbType>> listed(const Weights& weights, Rule rule) {
    ListedWeights<LimbType, NarrowList<LimbType>> narrow{{weights}, {}};
    EXPECT_EQ(summarise(narrow.list, rule, narrow.summary), Status::ok);
    return narrow;
}

// Counts the amounts of a signed `Bits` for which split(payment) has a wrong part.
template <int Bits, class Split>
int count_wrong_amounts(const Weights& weights, Rule rule, const Split& split) {
    using Word = Unsigned<Bits>;
    reference::PlainSplitter<std::int64_t> plain(weights, rule);
    std::vector<int> expected(part_count(weights.size(), rule));
    std::vector<int> parts(expected.size());
    int wrong = 0;
    for (int amount = -values_of<Word> / 2; amount < values_of<Word> / 2; ++amount) {
        plain.split(amount, std::span(expected));
        with_count(weights.size(), [&](auto count) {
            split(Payment<Word, _BitInt(Bits), decltype(count), Row<int>>{
                Word(std::abs(amount)), Word(amount < 0 ? -1 : 0), count, {parts.data()}});
        });
        wrong += parts != expected;
    }
    return wrong;
}

template <int LimbBits, int AmountBits, Rule Chosen>
void expect_rule_right(const Weights& weights) {
    const auto view = listed<Unsigned<LimbBits>>(weights, Chosen);
    const PreparedWeights<Unsigned<LimbBits>> plan(view.list, view.summary);
    const auto count = [&](const auto& held) {
        return count_wrong_amounts<AmountBits>(weights, Chosen, [&](auto paid) { split_by_rule<Chosen>(held, paid); });
    };
    EXPECT_EQ(count(view) + count(plan), 0) << name_of(Chosen) << " at " << testing::PrintToString(weights);
}

template <int LimbBits, int AmountBits>
void expect_rules_right(std::size_t longest) {
    for_each_list(longest, values_of<Unsigned<LimbBits>> - 1, [](const Weights& weights, std::uint64_t) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (expect_rule_right<LimbBits, AmountBits, all_rules[Index]>(weights), ...);
        }(std::make_index_sequence<std::size(all_rules)>{});
    });
}

TEST(Narrow, RulesOnAmountsOfOneLimb) { expect_rules_right<4, 4>(5); }
TEST(Narrow, RulesOnAmountsOfTwoLimbs) { expect_rules_right<4, 8>(4); }
TEST(Narrow, RulesWithoutADouble) { expect_rules_right<6, 6>(2); }

// The way that lists of more than 32 are ranked.
TEST(Narrow, CutoffOnShortLists) {
    for_each_list(5, values_of<Limb> - 1, [](const Weights& weights, std::uint64_t sum) {
        const auto view = listed<Limb>(weights, Rule::last);
        const auto by_weight = [&](auto payment) {
            split_by_cutoff(view, payment, [&](std::size_t recipient, auto) { return view[recipient]; });
        };
        const auto by_remainder = [&](auto payment) {
            split_by_cutoff(view, payment, [&](std::size_t recipient, auto floor) {
                return remainder_of(payment.magnitude, view[recipient], floor, Limb(sum));
            });
        };
        EXPECT_EQ(count_wrong_amounts<8>(weights, Rule::largest_weight, by_weight) +
                      count_wrong_amounts<8>(weights, Rule::largest_remainder, by_remainder),
                  0)
            << testing::PrintToString(weights);
    });
}

// Counts the pairs of totals up to `most` for which split(interval, pay) has a wrong part, or a negative one.
template <class Word, class Split>
int count_wrong_intervals(const Weights& weights, std::uint64_t sum, int most, const Split& split) {
    std::vector<int> expected(weights.size());
    std::vector<int> parts(weights.size());
    return count_wrong(std::array{most + 1, most + 1}, [&](int before, int after) {
        if (before > after) {
            return true;
        }
        reference::plain_difference<std::int64_t, std::uint64_t, int>(before, after, weights, sum, expected);
        split(Interval<Word>{Word(before), Word(after)}, writer_of(parts.data()));
        return parts == expected;
    });
}

TEST(Narrow, RunningSplits) {
    for_each_list(3, values_of<Limb> - 1, [](const Weights& weights, std::uint64_t sum) {
        const auto view = listed<Limb>(weights, Rule::monotone);
        const PreparedWeights<Limb> plan(view.list, view.summary);
        const auto count = [&](const auto& held) {
            const auto split = [&](auto interval, const auto& pay) {
                held.split_monotone(weights.size(), interval, pay);
            };
            return count_wrong_intervals<Limb>(weights, sum, 7, split) +
                   count_wrong_intervals<Double<Limb>>(weights, sum, 127, split);
        };
        EXPECT_EQ(count(view) + count(plan), 0) << testing::PrintToString(weights);
    });
}

TEST(Narrow, RefundsOfTwoLimbs) {
    using Word = Double<Limb>;
    for_each_list(2, 127, [](const Weights& paid, std::uint64_t sum) {
        const auto split = [&](auto interval, const auto& pay) {
            split_by_halving<Limb>(paid, paid.size(), Word(sum), interval, pay);
        };
        EXPECT_EQ(count_wrong_intervals<Word>(paid, sum, int(sum), split), 0) << testing::PrintToString(paid);
    });
}

} // namespace
} // namespace aliquot::detail
