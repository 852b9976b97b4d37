// Both engines against enumeration. Neither may refute a query that some input meets.
#include "expression.hpp"
#include "first_seed.hpp"

#include "integer/integer_engine.hpp"
#include "sat/sat_engine.hpp"
#include "solve/skeleton.hpp"
#include "solve/small_models.hpp"
#include "solve/windows.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

namespace assay::test {
namespace {

// Asks one pair of engines many queries, so that what they keep between queries is tested too.
class Judge {
public:
    explicit Judge(const std::vector<unsigned>& widths) : variables(make_variables(terms, widths)) {}

    Term build(const Expression& expression) { return expression.build(terms, variables); }

    void ask_integer(const Query& query, bool is_possible) {
        const Answer answer = integer_.solve(query, 0, Deadline::after(0.25));
        ++asked;
        decided += answer.is_unknown() ? 0 : 1;
        refuted += answer.is_impossible() ? 1 : 0;
        if (!answer.is_unknown()) expect_right(answer, query, is_possible);
    }

    void ask_sat(const Query& query, bool is_possible) {
        expect_right(sat_.solve(query, Deadline::after(600)), query, is_possible);
        EXPECT_FALSE(is_possible && coarse_sat_.solve(query, Deadline::after(600)).is_impossible());
        EXPECT_FALSE(is_possible && Skeletons(terms).refutes(query, Deadline::after(600)));
        const Query window{{}, {}, windows_.window_of(query), {}};
        EXPECT_FALSE(is_possible && SatEngine().solve(window, Deadline::after(0.02)).is_impossible());
    }

    // Asks about each word's extremes as a signed number, and one step past them.
    void ask_extremes(const std::vector<Term>& assumptions, const std::vector<Term>& words) {
        std::vector<unsigned> widths(variables.size());
        std::ranges::transform(variables, widths.begin(), &Node::width);
        std::vector<std::set<Integer>> values(words.size());
        for (const std::vector<Integer>& inputs : all_inputs(widths)) {
            Evaluator input(model_of(variables, inputs));
            for (std::size_t index = 0; index < words.size() && input.holds_all(assumptions); ++index)
                values[index].insert(input.value(words[index]).wrap_signed(words[index]->width));
        }
        for (std::size_t index = 0; index < words.size() && !values[index].empty(); ++index) {
            const Term word = words[index];
            const Term least = terms.constant(word->width, *values[index].begin());
            const Term most = terms.constant(word->width, *values[index].rbegin());
            for (const Term past : {terms.slt(word, least), terms.slt(most, word)})
                ask_integer({assumptions, {}, past, {}}, false);
            for (const Term extreme : {least, most}) ask_integer({assumptions, {}, terms.eq(word, extreme), {}}, true);
        }
    }

    Terms terms;
    std::vector<Term> variables;
    unsigned asked = 0;
    unsigned decided = 0;
    unsigned refuted = 0;

private:
    static void expect_right(const Answer& answer, const Query& query, bool is_possible) {
        EXPECT_TRUE(is_possible ? answer.is_possible() : answer.is_impossible()) << "possible: " << is_possible;
        EXPECT_TRUE(!answer.is_possible() || Evaluator(answer.model).holds_all(query.conditions()));
    }

    IntegerEngine integer_{terms};
    SatEngine sat_;
    SatEngine coarse_sat_{true};
    Terms window_terms_;
    Windows windows_{window_terms_, nullptr};
};

class EachEngine : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Engines, EachEngine, testing::Values(1, 2, 3, 4, 64, 128, 256),
                         testing::PrintToStringParamName());

// With the inputs pinned, the right result is possible and every other is not.
TEST_P(EachEngine, EveryOperatorAgrees) {
    const unsigned width = GetParam();
    std::vector<Expression> expressions;
    for (const auto& names : {word_operators, comparisons, {"concat"}}) {
        for (const std::string& name : names) expressions.push_back(binary(name, input(0, width), input(1, width)));
    }
    for (const std::string& name : unary_operators) expressions.push_back({name, width, {input(0, width)}});
    Random random(width);
    for (const Expression& expression : expressions) {
        Judge judge({width, width});
        Terms& terms = judge.terms;
        const Term term = judge.build(expression);
        for (const std::vector<Integer>& inputs : all_inputs({width, width})) {
            SCOPED_TRACE(expression.text() + " at " + inputs[0].to_string() + ", " + inputs[1].to_string());
            const Term is_right = terms.eq(term, to_integer(expression.evaluate(inputs)));
            const std::vector<Term> pins{terms.eq(judge.variables[0], inputs[0]),
                                         terms.eq(judge.variables[1], inputs[1])};
            // A wide circuit takes a while even to run forwards.
            const bool asks_sat = width <= 4 || random.one_in(width / 2);
            for (const bool wants_right : {true, false}) {
                const Query query{{}, pins, wants_right ? is_right : terms.bit_not(is_right), {}};
                judge.ask_integer(query, wants_right);
                if (asks_sat) judge.ask_sat(query, wants_right);
            }
        }
        EXPECT_GT(judge.refuted, 0U) << expression.text();
    }
}

struct Family {
    std::vector<unsigned> input_widths;
    unsigned width;
    bool is_arithmetic;
    unsigned seeds;
};

class RandomQueries : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Engines, RandomQueries,
                         testing::Values(Family{{3, 3, 3}, 3, false, 250}, Family{{4, 4}, 4, true, 250},
                                         Family{{3, 3, 3}, 8, true, 200}, Family{{5, 4}, 16, true, 150},
                                         Family{{4, 4}, 64, true, 100}),
                         [](const auto& info) { return "width" + std::to_string(info.param.width); });

// The goals are the hardest kind to get right: the word's extremes, and one step past them.
TEST_P(RandomQueries, AgreeWithEnumeration) {
    const auto& [widths, width, is_arithmetic, seeds] = GetParam();
    unsigned asked = 0;
    unsigned decided = 0;
    for (std::uint64_t seed = first_seed(); seed < first_seed() + seeds && !HasFailure(); ++seed) {
        Generator generator(seed, widths);
        generator.is_arithmetic = is_arithmetic;
        const Expression assumption = generator.condition(width, 1);
        const Expression branch = generator.condition(width, 2);
        const Expression word = generator.word(width, 3);
        SCOPED_TRACE("seed " + std::to_string(seed) + ": " + assumption.text() + " " + branch.text() + " " +
                     word.text());
        std::array<std::map<Integer, unsigned>, 2> counts;
        for (const std::vector<Integer>& inputs : all_inputs(widths)) {
            if (assumption.evaluate(inputs).isOne())
                ++counts.at(branch.evaluate(inputs).getZExtValue())[to_integer(word.evaluate(inputs))];
        }
        Judge judge(widths);
        Terms& terms = judge.terms;
        const Term term = judge.build(word);
        for (const bool is_taken : {true, false}) {
            const std::map<Integer, unsigned>& values = counts.at(is_taken ? 1 : 0);
            const auto ask = [&](Term goal, bool is_possible) {
                const Term path = is_taken ? judge.build(branch) : terms.bit_not(judge.build(branch));
                const Query query{{judge.build(assumption)}, {path}, goal, {}};
                judge.ask_integer(query, is_possible);
                if (width <= 16) judge.ask_sat(query, is_possible);
            };
            ask(terms.truth(true), !values.empty());
            if (values.empty()) continue;
            const Term least = terms.constant(width, values.begin()->first);
            const Term most = terms.constant(width, values.rbegin()->first);
            const Integer rarest =
                std::ranges::min_element(values, {}, [](const auto& each) { return each.second; })->first;
            ask(terms.ult(term, least), false);
            ask(terms.ule(term, least), true);
            ask(terms.ult(most, term), false);
            ask(terms.ule(most, term), true);
            ask(terms.eq(term, rarest), true);
            ask(terms.eq(term, rarest + 1), values.contains((rarest + 1).wrap(width)));
        }
        asked += judge.asked;
        decided += judge.decided;
    }
    // An engine that never answered would never be wrong.
    EXPECT_GT(decided, asked * 3 / 4);
}

// Confining the variables that are only compared must leave every query that can hold able to.
TEST(SmallModels, LoseNoAnswer) {
    unsigned confined = 0;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Random random(seed);
        Terms terms;
        std::vector<Term> words = make_variables(terms, std::vector(1 + random.below(12), 10U));
        const auto word = [&] {
            return random.one_in(5) ? terms.constant(10, int(random.below(random.one_in(8) ? 200 : 9)) - 4)
                                    : random.pick(words);
        };
        const auto compare = [&] {
            const Term left = word();
            return terms.binary(random.pick(std::array{Op::ult, Op::slt, Op::slt, Op::eq}), left, word());
        };
        std::vector<Term> conditions;
        for (unsigned step = 0; step < 8; ++step) {
            const Term then = word();
            const Term otherwise = word();
            words.push_back(random.one_in(16) ? terms.add(then, otherwise) : terms.ite(compare(), then, otherwise));
            conditions.push_back(random.one_in(2) ? compare() : terms.bit_not(compare()));
        }
        const std::vector<Term> confinements = confine_ordered_variables(terms, conditions);
        confined += confinements.empty() ? 0 : 1;
        SatEngine sat;
        const auto ask = [&](const std::vector<Term>& more) {
            return sat.solve({conditions, more, terms.truth(true), {}}, Deadline::after(600)).kind;
        };
        EXPECT_EQ(ask(confinements), ask({})) << "seed " << seed;
    }
    EXPECT_GT(confined, 500U);
}

// The rule that reads a multiply and shift as a division, just inside and just outside of where it holds.
TEST(IntegerEngine, ReadsOnlyExactReciprocals) {
    Judge judge({10});
    Terms& terms = judge.terms;
    const Term x = terms.zext(judge.variables[0], 32);
    for (int divisor = 3; divisor < 40; ++divisor) {
        for (int shift = 8; shift <= 16; ++shift) {
            for (const int multiplier : {(1 << shift) / divisor, (1 << shift) / divisor + 1}) {
                int first_wrong = 0;
                while (first_wrong < 1023 && (first_wrong * multiplier) >> shift == first_wrong / divisor)
                    ++first_wrong;
                const Term product =
                    terms.binary(Op::lshr, terms.mul(x, terms.constant(32, multiplier)), terms.constant(32, shift));
                const Term differs =
                    terms.bit_not(terms.eq(product, terms.binary(Op::udiv, x, terms.constant(32, divisor))));
                const Term limit = terms.constant(32, first_wrong);
                judge.ask_integer({{terms.ult(x, limit)}, {}, differs, {}}, false);
                judge.ask_integer({{terms.ule(x, limit)}, {}, differs, {}},
                                  (first_wrong * multiplier) >> shift != first_wrong / divisor);
            }
        }
    }
    EXPECT_GT(judge.decided, judge.asked * 3 / 4);
}

// floor((a*x + k) / d) + floor((d - a)*x / d) is x where k rounds up, and not where k is one less.
TEST(IntegerEngine, PairsACeilingWithTheFloorOfItsComplement) {
    Judge judge({16});
    Terms& terms = judge.terms;
    const Term x = terms.zext(judge.variables[0], 32);
    for (const int divisor : {3, 6, 7, 25}) {
        const auto quotient = [&](int factor, int offset) {
            const Term dividend = terms.add(terms.mul(x, terms.constant(32, factor)), offset);
            return terms.binary(Op::udiv, dividend, terms.constant(32, divisor));
        };
        for (int factor = 1; factor < divisor; ++factor) {
            for (const int less : {1, 2}) {
                const Term sum = terms.add(quotient(factor, divisor - less), quotient(divisor - factor, 0));
                judge.ask_integer({{}, {}, terms.bit_not(terms.eq(sum, x)), {}},
                                  less == 2 && std::gcd(factor, divisor) == 1);
            }
        }
    }
    EXPECT_GE(judge.refuted, judge.asked / 2);
}

// Branches that are the compared words, or one off. Only some of these choices are the greater or the lesser.
TEST(IntegerEngine, BoundsOnlyTrueExtremes) {
    for (const Op order : {Op::ult, Op::slt}) {
        for (const int step : {-2, -1, 0, 1, 2}) {
            Judge judge({3, 3, 3, 3});
            Terms& terms = judge.terms;
            std::vector<Term> words;
            for (const bool is_greatest : {true, false}) {
                Term kept = terms.resize(judge.variables[0], 8, order == Op::slt);
                for (const Term variable : judge.variables) {
                    const Term next = terms.resize(variable, 8, order == Op::slt);
                    const Term condition =
                        is_greatest ? terms.binary(order, kept, next) : terms.binary(order, next, kept);
                    const Term chosen = terms.ite(condition, terms.add(next, step), kept);
                    words.insert(words.end(), {terms.sub(chosen, kept), terms.sub(chosen, terms.add(next, step))});
                    kept = chosen;
                }
            }
            judge.ask_extremes({}, words);
            EXPECT_GT(judge.decided, judge.asked * 3 / 4);
        }
    }
}

Term guarded(Terms& terms, Term divisor) {
    return terms.ite(terms.eq(divisor, 0), terms.constant(divisor->width, 1), divisor);
}

// y * (m + more) + half, shifted down, less y * p / d rounded to match, where m = ((p << shift) - less) / d.
Term fixed_point_error(Terms& terms, std::array<Term, 3> inputs, unsigned shift, int less, int more, bool rounds) {
    const auto [y, p, d] = inputs;
    const auto number = [&](const Integer& value) { return terms.constant(y->width, value); };
    const Term m = terms.binary(Op::udiv, terms.add(terms.binary(Op::shl, p, number(shift)), -less), d);
    const Term scaled = terms.add(terms.mul(y, terms.add(m, more)), rounds ? Integer::power_of_two(shift - 1) : 0);
    const Term bias = rounds ? terms.binary(Op::lshr, d, number(1)) : number(0);
    return terms.sub(terms.binary(Op::lshr, scaled, number(shift)),
                     terms.binary(Op::udiv, terms.add(terms.mul(y, p), bias), d));
}

TEST(IntegerEngine, ReadsOnlyExactFixedPoint) {
    Judge judge({3, 3, 3});
    Terms& terms = judge.terms;
    const auto input = [&](std::size_t index) { return terms.zext(judge.variables[index], 16); };
    const std::array inputs{input(0), input(1), guarded(terms, input(2))};
    for (unsigned shift = 3; shift <= 7; ++shift) {
        for (const auto [less, more] : {std::pair{0, 1}, {1, 1}, {2, 1}, {0, 0}, {0, 2}}) {
            judge.ask_extremes({terms.is_nonzero(inputs[1])},
                               {fixed_point_error(terms, inputs, shift, less, more, false),
                                fixed_point_error(terms, inputs, shift, less, more, true)});
        }
    }
    EXPECT_GT(judge.decided, judge.asked * 3 / 4);
}

TEST(IntegerEngine, ProvesFixedPointAtFullWidth) {
    Judge judge({63, 64, 64});
    Terms& terms = judge.terms;
    const auto input = [&](std::size_t index) { return terms.zext(judge.variables[index], 256); };
    for (const bool rounds : {false, true}) {
        const Term error = fixed_point_error(terms, {input(0), input(1), guarded(terms, input(2))}, 128, 0, 1, rounds);
        judge.ask_integer({{}, {}, terms.is_nonzero(error), {}}, false);
    }
    EXPECT_EQ(judge.refuted, 2U);
}

// A ratio that is rounded down leaves a product short by at most one, but only while y is below its scale.
TEST(IntegerEngine, BoundsOnlyTrueEstimates) {
    Judge judge({4, 3, 3});
    Terms& terms = judge.terms;
    const auto input = [&](std::size_t index) { return terms.zext(judge.variables[index], 16); };
    const std::array inputs{input(0), input(1), guarded(terms, input(2))};
    for (unsigned shift = 1; shift <= 5; ++shift) {
        judge.ask_extremes({}, {fixed_point_error(terms, inputs, shift, 0, 0, false),
                                fixed_point_error(terms, inputs, shift, 0, 0, true)});
    }
    EXPECT_GT(judge.decided, judge.asked * 3 / 4);
}

// floor((y*p + b) / d), with p and b on both sides of the limits that the rules about proportions set.
TEST(IntegerEngine, BoundsOnlyTrueProportions) {
    unsigned asked = 0;
    unsigned decided = 0;
    for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        Judge judge({3, 3, 2, 2});
        Terms& terms = judge.terms;
        const auto input = [&](std::size_t index) { return terms.zext(judge.variables[index], 16); };
        const auto number = [&](int value) { return terms.constant(16, value); };
        const Term y = input(0);
        const Term z = input(1);
        const Term sum = terms.add(input(2), input(3));
        const Term d = random.one_in(3) ? terms.add(sum, 1) : guarded(terms, sum);
        const Term p = random.pick(std::array{input(2), input(2), sum, d, terms.add(input(2), 1), terms.add(sum, sum)});
        const Term half = terms.binary(Op::lshr, d, number(1));
        const Term b = random.pick(std::array{number(0), half, half, terms.add(d, -1), d, number(1), input(3)});
        const auto share = [&](Term amount) { return terms.binary(Op::udiv, terms.add(terms.mul(amount, p), b), d); };
        const Term rise = terms.sub(share(z), share(y));
        const Term digit = terms.binary(Op::udiv, terms.mul(p, number(8)), d);
        const Term assumed = random.pick(
            std::array{terms.truth(true), terms.ule(y, z), terms.ule(y, sum), terms.eq(y, sum), terms.ult(p, d)});
        judge.ask_extremes({assumed}, {share(y), terms.sub(y, share(y)), rise, terms.sub(terms.sub(z, y), rise),
                                       terms.sub(p, share(y)), digit});
        asked += judge.asked;
        decided += judge.decided;
    }
    EXPECT_GT(decided, asked * 3 / 4);
}

// Sums of flags for comparisons that say the same, the opposite, or nearly either.
TEST(IntegerEngine, SharesFlagsOnlyBetweenEqualConditions) {
    for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        Judge judge({3, 3});
        Terms& terms = judge.terms;
        const auto side = [&](int scale) {
            const Term variable = terms.zext(random.pick(judge.variables), 16);
            return terms.add(terms.mul(variable, terms.constant(16, random.one_in(4) ? 0 : scale)),
                             int(random.below(3)));
        };
        const auto compare = [&] {
            const int scale = 1 + int(random.below(2));
            const Term left = side(scale);
            const Term condition = terms.binary(random.one_in(3) ? Op::eq : Op::ult, left, side(scale));
            return random.one_in(2) ? condition : terms.bit_not(condition);
        };
        Term count = terms.zext(judge.variables[0], 16);
        for (int flags = 0; flags < 10; ++flags) {
            const Term first = compare();
            const Term flag = terms.zext(random.one_in(3) ? terms.bit_and(first, compare()) : first, 16);
            count = terms.binary(random.one_in(2) ? Op::add : Op::sub, count, flag);
        }
        judge.ask_extremes({}, {count});
        EXPECT_GT(judge.decided, 0U);
    }
}

// Of four products, exactly one has no larger one and no equal one before it.
TEST(Skeletons, RefuteWhatRestsOnOrderAlone) {
    Terms terms;
    std::vector<Term> keys = make_variables(terms, {64, 64, 64, 64});
    const Term factor = terms.variable(64);
    for (Term& key : keys) key = terms.mul(key, factor);
    const auto refutes = [&](bool breaks_ties) {
        Term winners = terms.constant(8, 0);
        for (std::size_t own = 0; own < keys.size(); ++own) {
            Term wins = terms.truth(true);
            for (std::size_t other = 0; other < keys.size(); ++other) {
                wins = terms.bit_and(wins, other < own && breaks_ties ? terms.ult(keys[other], keys[own])
                                                                      : terms.ule(keys[other], keys[own]));
            }
            winners = terms.add(winners, terms.zext(wins, 8));
        }
        return Skeletons(terms).refutes({{}, {}, terms.bit_not(terms.eq(winners, 1)), {}}, Deadline::after(600));
    };
    EXPECT_TRUE(refutes(true));
    EXPECT_FALSE(refutes(false));
}

} // namespace
} // namespace assay::test
