// The linear engine against enumeration. Amounts are a few bits wide here, so that every input can be tried.
#include "expression.hpp"
#include "first_seed.hpp"
#include "solve/linear_engine.hpp"

#include <gtest/gtest.h>

namespace assay::test {
namespace {

// Three amounts and a selector.
const std::vector<unsigned> widths{3, 3, 3, 2};
constexpr unsigned amount_width = 3;
const std::vector<std::string> orders{"eq", "ult", "slt"};

// Only what the engine is complete for, but for the gap between rationals and integers.
class Sums {
public:
    explicit Sums(std::uint64_t seed) : random_(seed) {}

    Expression word(unsigned width, unsigned depth) {
        if (random_.one_in(8)) return number(random_.bits(width), width);
        if (depth == 0 || random_.one_in(4)) {
            if (width == amount_width) return input(unsigned(random_.below(3)), width);
            return {random_.one_in(2) ? "sext" : "zext", width, {word(amount_width, depth)}};
        }
        const Expression a = word(width, depth - 1);
        const Expression b = word(width, depth - 1);
        if (random_.one_in(3)) return {"ite", width, {condition(depth - 1), a, b}};
        return binary(random_.one_in(2) ? "add" : "sub", a, b);
    }

    Expression condition(unsigned depth) {
        if (random_.one_in(4)) return binary("eq", input(3, 2), number(random_.below(4), 2));
        const unsigned width = amount_width + unsigned(random_.below(3));
        const Expression a = word(width, depth);
        return binary(random_.pick(orders), a, word(width, depth));
    }

private:
    Random random_;
};

struct Tally {
    unsigned asked = 0;
    unsigned refuted = 0;
    unsigned solved = 0;
};

// Asks one engine for each truth value of three conditions, so that what it learns must hold for the later queries.
void ask_each_way(const std::array<Expression, 3>& conditions, Tally& tally) {
    SCOPED_TRACE(conditions[0].text() + " " + conditions[1].text() + " " + conditions[2].text());
    std::array<bool, 8> is_possible{};
    for (const std::vector<Integer>& inputs : all_inputs(widths)) {
        unsigned way = 0;
        for (const Expression& condition : conditions) way = 2 * way + (condition.evaluate(inputs).isOne() ? 1 : 0);
        is_possible.at(way) = true;
    }
    Terms terms;
    const std::vector<Term> variables = make_variables(terms, widths);
    LinearEngine engine(amount_width);
    for (unsigned way = 0; way < is_possible.size(); ++way) {
        const auto taken = [&](unsigned index) {
            const Term condition = conditions.at(index).build(terms, variables);
            return (way >> (2 - index) & 1) != 0 ? condition : terms.bit_not(condition);
        };
        const Query query{{taken(0)}, {taken(1)}, taken(2), {}};
        const Answer answer = engine.solve(query, Deadline::after(600));
        EXPECT_FALSE(is_possible.at(way) ? answer.is_impossible() : answer.is_possible()) << "way " << way;
        EXPECT_TRUE(!answer.is_possible() || Evaluator(answer.model).holds_all(query.conditions()));
        ++tally.asked;
        tally.refuted += answer.is_impossible() ? 1 : 0;
        tally.solved += answer.is_possible() ? 1 : 0;
    }
}

TEST(LinearEngine, DecidesRandomQueriesOnSums) {
    Tally tally;
    for (std::uint64_t seed = first_seed(); seed < first_seed() + 300 && !HasFailure(); ++seed) {
        Sums sums(seed);
        ask_each_way({sums.condition(1), sums.condition(2), sums.condition(2)}, tally);
    }
    EXPECT_GT(tally.refuted, tally.asked / 10);
    EXPECT_GT(tally.refuted + tally.solved, tally.asked * 9 / 10);
}

TEST(LinearEngine, IsNeverWrongOnRandomQueriesOfAnyOperator) {
    Tally tally;
    for (std::uint64_t seed = first_seed(); seed < first_seed() + 300 && !HasFailure(); ++seed) {
        Generator generator(seed, widths);
        const auto width = unsigned(2 + seed % 4);
        ask_each_way({generator.condition(width, 1), generator.condition(width, 2), generator.condition(width, 3)},
                     tally);
    }
    EXPECT_GT(tally.refuted, tally.asked / 10);
}

TEST(LinearEngine, FindsTheWrapThatBreaksAnOrderAtFullWidth) {
    Terms terms;
    const Term balance = terms.variable(128);
    const Term credit = terms.variable(128);
    const Term falls = terms.slt(terms.add(balance, credit), balance);
    const Term is_credit = terms.bit_not(terms.is_negative(credit));
    LinearEngine engine;
    EXPECT_TRUE(engine.solve({{is_credit}, {}, falls, {}}, Deadline::after(600)).is_possible());
    EXPECT_TRUE(
        engine.solve({{is_credit}, {terms.is_negative(balance)}, falls, {}}, Deadline::after(600)).is_impossible());
}

} // namespace
} // namespace assay::test
