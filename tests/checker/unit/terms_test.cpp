// Terms, as they are simplified, against APInt on what was written.
#include "expression.hpp"

#include <gtest/gtest.h>

namespace assay::test {
namespace {

// The value is right, and every node's bounds hold.
testing::AssertionResult agrees(const Expression& expression, const std::vector<unsigned>& widths) {
    Terms terms;
    const std::vector<Term> variables = make_variables(terms, widths);
    const Term term = expression.build(terms, variables);
    const std::vector<Term> cone = cone_of({&term, 1});
    for (const std::vector<Integer>& inputs : all_inputs(widths)) {
        Evaluator evaluator(model_of(variables, inputs));
        const auto is_in_bounds = [&](Term node) {
            const Integer value = evaluator.value(node);
            return node->bounds.as_unsigned.contains(value) &&
                   node->bounds.as_signed.contains(value.wrap_signed(node->width)) &&
                   value.wrap(node->bounds.trailing_zeros).is_zero();
        };
        if (term->width == expression.width && evaluator.value(term) == to_integer(expression.evaluate(inputs)) &&
            std::ranges::all_of(cone, is_in_bounds))
            continue;
        auto failure = testing::AssertionFailure() << expression.text() << " at";
        for (const Integer& value : inputs) failure << ' ' << value.to_string();
        return failure;
    }
    return testing::AssertionSuccess();
}

class EachWidth : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Terms, EachWidth, testing::Values(1, 2, 3, 4, 64, 128, 256),
                         testing::PrintToStringParamName());

TEST_P(EachWidth, EveryOperatorAgrees) {
    const unsigned width = GetParam();
    const Expression x = input(0, width);
    for (const auto& names : {word_operators, comparisons, {"concat"}}) {
        for (const std::string& name : names) {
            EXPECT_TRUE(agrees(binary(name, x, input(1, width)), {width, width}));
            EXPECT_TRUE(agrees(binary(name, x, x), {width}));
            for (const Integer& value : telling_values(width)) {
                EXPECT_TRUE(agrees(binary(name, x, number(value, width)), {width}));
                EXPECT_TRUE(agrees(binary(name, number(value, width), x), {width}));
            }
        }
    }
    for (const std::string& name : unary_operators) EXPECT_TRUE(agrees({name, width, {x}}, {width}));
    for (const char* name : {"zext", "sext"}) EXPECT_TRUE(agrees({name, 2 * width, {x}}, {width}));
    EXPECT_TRUE(agrees({"extract", width - width / 2, {x}, width / 2}, {width}));
}

TEST_P(EachWidth, RandomTermsAgree) {
    const std::vector<unsigned> widths{GetParam(), GetParam()};
    for (std::uint64_t seed = 0; seed < (GetParam() <= 4 ? 1500 : 150); ++seed) {
        ASSERT_TRUE(agrees(Generator(seed, widths).word(GetParam(), 3), widths)) << "seed " << seed;
    }
}

TEST(Bounds, AChoiceKnowsItsCondition) {
    Terms terms;
    const std::vector<Term> variables = make_variables(terms, {4});
    const auto range = [&](const char* text) { return parse(text, 4).build(terms, variables)->bounds.as_signed; };
    EXPECT_EQ(range("(ite (slt 0 x) (add (sext 4 x) 9:8) 9:8)"), (Interval{9, 16}));
    EXPECT_EQ(range("(ite (ult x 3) x 3)"), (Interval{0, 3}));
    EXPECT_EQ(range("(ite (ult x 3) 3 x)"), (Interval{-8, 7}));
}

// Branches that are computed from the two sides of the condition, which have bounds of their own.
TEST(Bounds, HoldForChoicesOnTheirOwnOperands) {
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        const unsigned width = 2 + seed % 3;
        Generator generator(seed, {width, width});
        const std::vector<Expression> parts{generator.word(width, seed % 2), generator.word(width, 1),
                                            generator.word(width, 0)};
        const auto branch = [&] {
            Expression made = generator.random.pick(parts);
            while (!generator.random.one_in(2)) {
                Expression other = generator.random.pick(parts);
                if (generator.random.one_in(2)) std::swap(made, other);
                made = binary(generator.random.pick(word_operators), made, other);
            }
            return made;
        };
        const Expression condition = binary(generator.random.pick(comparisons), parts[0], parts[1]);
        ASSERT_TRUE(agrees({"ite", width, {condition, branch(), branch()}}, {width, width})) << "seed " << seed;
    }
}

struct Rewrite {
    const char* name;
    const char* before;
    const char* after;
    // Looks the same, but must not become `after`.
    const char* near_miss;
};

// Written for four bits.
const std::vector<Rewrite> rewrites{
    {"order_operands", "(add y x)", "(add x y)", "(sub y x)"},
    {"lift_choice", "(add (ite c 1 2) 3)", "(ite c 4 5)", "(add (ite c 1 x) 3)"},
    {"add_zero", "(add x 0)", "x", "(add x 1)"},
    {"add_constants", "(add (add x 9) 9)", "(add x 2)", "(add (mul x 9) 9)"},
    {"add_back", "(add y (sub x y))", "x", "(add y (sub y x))"},
    {"sub_constant", "(sub x 3)", "(add x -3)", "(sub 3 x)"},
    {"sub_same_base", "(sub (add x 5) (add x 2))", "3", "(sub (add x 5) (add y 2))"},
    {"sub_offsets", "(sub (add (add x y) 3) x)", "(add y 3)", "(sub (add (add z y) 3) x)"},
    {"sub_addend", "(sub (add x y) x)", "y", "(sub x (add x y))"},
    {"sub_difference", "(sub x (sub x y))", "y", "(sub x (sub y x))"},
    {"add_bits", "(add c (ult x y))", "(xor c (ult x y))", "(or c (ult x y))"},
    {"mul_bits", "(mul c (ult x y))", "(and c (ult x y))", "(udiv c (ult x y))"},
    {"divide_bits", "(urem c (ult x y))", "(and c (not (ult x y)))", "(udiv c (ult x y))"},
    {"urem_small", "(urem (and x 3) 5)", "(and x 3)", "(urem (and x 3) 3)"},
    {"by_power_of_two", "(udiv x 4)", "(lshr x 2)", "(sdiv x 4)"},
    {"and_self", "(and x x)", "x", "(and x y)"},
    {"and_complement", "(and x (not x))", "0", "(and x (not y))"},
    {"and_again", "(and x (and x y))", "(and x y)", "(and z (and x y))"},
    {"and_absorbed", "(and x (not (and x y)))", "(and x (not y))", "(and x (not (and z y)))"},
    {"and_masks", "(and (and x 6) 3)", "(and x 2)", "(and (or x 6) 3)"},
    {"and_known_bits", "(and (shl x 2) 3)", "0", "(and (shl x 2) 7)"},
    {"or_conditions", "(or c (ult x y))", "(not (and (not c) (not (ult x y))))", "(xor c (ult x y))"},
    {"or_neutral", "(or x 0)", "x", "(or x 1)"},
    {"xor_self", "(xor x x)", "0", "(xor x y)"},
    {"xor_zero", "(xor x 0)", "x", "(xor x 1)"},
    {"xor_ones", "(xor x -1)", "(not x)", "(xor x 7)"},
    {"xor_not", "(xor (not x) y)", "(not (xor x y))", "(xor (not x) (not y))"},
    {"xor_cancel", "(xor (xor x (lshr x 2)) (lshr (xor x (lshr x 2)) 2))", "x",
     "(xor (xor x (lshr x 1)) (lshr (xor x (lshr x 1)) 1))"},
    {"mul_constants", "(mul (mul x 3) 11)", "x", "(mul (udiv x 3) 11)"},
    {"shift_zero", "(ashr x 0)", "x", "(ashr 0 x)"},
    {"shift_bit", "(ashr c (ult x y))", "c", "(lshr c (ult x y))"},
    {"ashr_unsigned", "(ashr (and x 7) y)", "(lshr (and x 7) y)", "(ashr (and x 9) y)"},
    {"sign_bit", "(ashr x 3)", "(ite (slt x 0) -1 0)", "(ashr x 2)"},
    {"concat_zero", "(concat 0 x)", "(zext 4 x)", "(concat x 0)"},
    {"concat_slices", "(concat (extract 2 2 x) (extract 0 2 x))", "x", "(concat (extract 1 2 x) (extract 0 2 x))"},
    {"concat_extended_slice", "(concat (zext 1 (extract 2 2 x)) (extract 0 2 x))", "(zext 1 x)",
     "(concat (sext 1 (extract 2 2 x)) (extract 0 2 x))"},
    {"concat_ite", "(concat (ite c (extract 2 2 x) 0:2) (ite c (extract 0 2 x) 1:2))", "(ite c x 1)",
     "(concat (ite c (extract 2 2 x) 0:2) (ite c 1:2 (extract 0 2 x)))"},
    {"narrow_comparison", "(ult (zext 2 x) (zext 2 y))", "(ult x y)", "(ult (zext 2 x) (sext 2 y))"},
    {"eq_bits", "(eq c 0:1)", "(not c)", "(eq c 1:1)"},
    {"eq_same_base", "(eq (add x 1) x)", "0:1", "(eq (add x 1) y)"},
    {"eq_offset", "(eq (add x 1) 0)", "(eq x -1)", "(ult (add x 1) 2)"},
    {"eq_single_bit", "(eq (and x 4) 0)", "(not (extract 2 1 x))", "(eq (and x 6) 0)"},
    {"eq_misaligned", "(eq (shl x 1) 3)", "0:1", "(eq (shl x 1) 2)"},
    {"eq_ite", "(eq (ite c 1 x) 2)", "(and (not c) (eq x 2))", "(eq (ite c 2 x) 2)"},
    {"less_self", "(slt x x)", "0:1", "(slt x (add x 1))"},
    {"less_bits", "(slt c 0:1)", "c", "(ult c 1:1)"},
    {"slt_unsigned", "(slt (and x 7) (and y 7))", "(ult (and x 7) (and y 7))", "(slt (and x 7) y)"},
    {"less_constant_left", "(slt 7 x)", "0:1", "(ult 7 x)"},
    {"ult_one", "(ult x 1)", "(eq x 0)", "(slt x 1)"},
    {"not_not", "(not (not x))", "x", "(not (sub 0 x))"},
    {"extract_extract", "(extract 1 2 (extract 1 3 x))", "(extract 2 2 x)", "(extract 0 2 (extract 1 3 x))"},
    {"extract_concat", "(extract 4 4 (concat x y))", "x", "(extract 3 4 (concat x y))"},
    {"extract_ite", "(extract 0 4 (ite c (concat x y) (concat y x)))", "(ite c y x)",
     "(extract 1 4 (ite c (concat x y) (concat y x)))"},
    {"extract_extension", "(extract 0 4 (sext 4 x))", "x", "(extract 1 4 (sext 4 x))"},
    {"extract_flag", "(extract 0 1 (and x 1))", "(not (eq (and x 1) 0))", "(extract 0 1 (and x 2))"},
    {"extend_condition", "(sext 3 c)", "(ite c -1 0)", "(zext 3 c)"},
    {"extend_twice", "(zext 1 (zext 1 x))", "(zext 2 x)", "(zext 1 (sext 1 x))"},
    {"extend_back", "(zext 2 (extract 0 2 (lshr x 2)))", "(lshr x 2)", "(zext 2 (extract 0 2 (lshr x 1)))"},
    {"sext_unsigned", "(sext 1 (and x 7))", "(zext 1 (and x 7))", "(sext 1 (and x 9))"},
    {"ite_not", "(ite (not c) x y)", "(ite c y x)", "(ite c x y)"},
    {"ite_again", "(ite c (ite c x y) z)", "(ite c x z)", "(ite c z (ite c x y))"},
    {"ite_conditions", "(ite c (ult x y) 0:1)", "(and c (ult x y))", "(ite c 0:1 (ult x y))"},
};

TEST(Rewrites, EachAppliesAndLeavesItsNearMiss) {
    const std::vector<unsigned> widths{4, 4, 4, 1};
    for (const auto& [name, before, after, near_miss] : rewrites) {
        SCOPED_TRACE(name);
        Terms terms;
        const std::vector<Term> variables = make_variables(terms, widths);
        const auto build = [&](const char* text) { return parse(text, 4).build(terms, variables); };
        EXPECT_EQ(build(before), build(after));
        EXPECT_NE(build(near_miss), build(after));
        EXPECT_TRUE(agrees(parse(before, 4), widths));
        EXPECT_TRUE(agrees(parse(near_miss, 4), widths));
    }
}

TEST_P(EachWidth, EveryRewriteAgrees) {
    const unsigned width = GetParam();
    for (const Rewrite& rewrite : rewrites) {
        for (const std::string text : {rewrite.before, rewrite.near_miss}) {
            // Slices and numbers with a width of their own fit only the width that they were written for.
            if (text.find("extract") != std::string::npos && (width < 4 || text.find(":2") != std::string::npos))
                continue;
            EXPECT_TRUE(agrees(parse(text, width), {width, width, text.find(" z") != std::string::npos ? width : 1, 1}))
                << rewrite.name;
        }
    }
}

} // namespace
} // namespace assay::test
