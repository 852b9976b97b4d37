/* Each call of the C library, and its refusals. It needs only stdio, so it runs on small devices too. */
#include <aliquot/aliquot.h>

#include <stdio.h>
#include <string.h>

static int failures = 0;

static void expect_at(int line, int holds) {
    if (!holds) {
        printf("FAILED at line %d\n", line);
        ++failures;
    }
}

#define EXPECT(condition) expect_at(__LINE__, condition)
#define EXPECT_PARTS(parts, ...) \
    EXPECT(memcmp(parts, (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__})) == 0)

static const uint32_t shares[] = {7000, 2500, 500};
static const uint64_t weights[] = {70, 25, 5};

static void test_plans(void) {
    aliquot_plan plan = {{0}};
    int64_t parts[3] = {1, 2, 3};
    EXPECT(aliquot_split(&plan, 1, parts, 3) == ALIQUOT_NOT_MADE && aliquot_part_count(&plan) == 0);
    EXPECT(aliquot_plan_from_shares(NULL, shares, 3, 0) == ALIQUOT_NULL_POINTER);
    EXPECT(aliquot_plan_from_shares(&plan, NULL, 3, 0) == ALIQUOT_NULL_POINTER);
    EXPECT(aliquot_plan_from_shares(&plan, NULL, 0, 0) == ALIQUOT_NO_SHARES);
    EXPECT(aliquot_plan_from_shares(&plan, shares, 2, 0) == ALIQUOT_SHARES_WRONG_TOTAL);
    EXPECT(aliquot_plan_from_weights(&plan, weights, 3, 256) == ALIQUOT_UNKNOWN_RULE);
    EXPECT(aliquot_plan_from_weights(&plan, weights, 3, -256) == ALIQUOT_UNKNOWN_RULE);
    EXPECT(aliquot_plan_borrow_weights(&plan, weights, (size_t)-1, 0) == ALIQUOT_LENGTH_TOO_LARGE);

    EXPECT(aliquot_plan_from_shares(&plan, shares, 3, ALIQUOT_RULE_LAST) == ALIQUOT_OK);
    EXPECT(aliquot_split(NULL, 1, parts, 3) == ALIQUOT_NULL_POINTER && aliquot_part_count(NULL) == 0);
    EXPECT(aliquot_split(&plan, 1, NULL, 3) == ALIQUOT_NULL_POINTER);
    EXPECT(aliquot_split(&plan, 1, parts, 2) == ALIQUOT_PARTS_WRONG_SIZE);
    EXPECT(aliquot_split(&plan, 1, (int64_t*)((char*)parts + 1), 3) == ALIQUOT_MISALIGNED);
    EXPECT_PARTS(parts, 1, 2, 3);

    const aliquot_plan copy = plan;
    memset(&plan, 0, sizeof plan);
    EXPECT(aliquot_part_count(&copy) == 3 && aliquot_split(&copy, -1999, parts, 3) == ALIQUOT_OK);
    EXPECT_PARTS(parts, -1399, -499, -101);

    uint64_t borrowed[] = {1, 1, 1};
    EXPECT(aliquot_plan_borrow_weights(&plan, borrowed, 3, ALIQUOT_RULE_ROUND_ROBIN) == ALIQUOT_OK);
    EXPECT(aliquot_split(&plan, 100, (int64_t*)borrowed, 3) == ALIQUOT_BUFFERS_OVERLAP);
    EXPECT(aliquot_split(&plan, 100, parts, 3) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 34, 33, 33);

    EXPECT(strcmp(aliquot_describe(ALIQUOT_NO_SHARES), "there are no shares") == 0);
    EXPECT(strcmp(aliquot_describe(256), "unknown status") == 0);
    EXPECT(strcmp(aliquot_rule_name(ALIQUOT_RULE_ROUND_ROBIN), "round-robin") == 0 && aliquot_rule_name(6) == NULL);
}

/* Long enough for whole vectors and a tail. */
static void test_batches(void) {
    enum { length = 67 };
    aliquot_plan plan;
    int64_t amounts[length] = {INT64_MIN, INT64_MAX, 0, -1};
    int64_t rows[3 * length];
    for (uint64_t index = 4; index < length; ++index) {
        amounts[index] = (int64_t)(index * 0x9e3779b97f4a7c15U) / ((int64_t)1 << (index - 4));
    }
    EXPECT(aliquot_plan_from_shares(&plan, shares, 3, ALIQUOT_RULE_LAST) == ALIQUOT_OK);
    EXPECT(aliquot_split_batch(&plan, NULL, 0, NULL, 0) == ALIQUOT_OK);
    EXPECT(aliquot_split_batch(&plan, NULL, 1, rows, 3) == ALIQUOT_NULL_POINTER);
    EXPECT(aliquot_split_batch(&plan, rows, 1, rows, 3) == ALIQUOT_BUFFERS_OVERLAP);
    EXPECT(aliquot_split_batch(&plan, amounts, length, rows, sizeof rows / sizeof *rows) == ALIQUOT_OK);
    for (int index = 0; index < length; ++index) {
        int64_t parts[3];
        EXPECT(aliquot_split(&plan, amounts[index], parts, 3) == ALIQUOT_OK);
        EXPECT_PARTS(parts, rows[index], rows[length + index], rows[2 * length + index]);
    }
}

static void test_streams_steps_and_refunds(void) {
    aliquot_plan plan;
    int64_t parts[4];
    int64_t total = 99;
    EXPECT(aliquot_plan_from_weights(&plan, weights, 3, ALIQUOT_RULE_MONOTONE) == ALIQUOT_OK);
    EXPECT(aliquot_split_running(&plan, NULL, 99, parts, 3) == ALIQUOT_NULL_POINTER);
    EXPECT(aliquot_split_running(&plan, &parts[2], 99, parts, 3) == ALIQUOT_BUFFERS_OVERLAP);
    EXPECT(aliquot_split_running(&plan, &total, INT64_MAX, parts, 3) == ALIQUOT_TOTAL_OVERFLOW);
    EXPECT(aliquot_split_running(&plan, &total, 99, parts, 3) == ALIQUOT_OK && total == 198);
    EXPECT_PARTS(parts, 70, 24, 5);

    EXPECT(aliquot_split_in_steps(&plan, 103, 5, ALIQUOT_APART, parts, 4) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 70, 25, 5, 3);
    EXPECT(aliquot_split_in_steps(&plan, 103, 5, 1, parts, 3) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 70, 28, 5);

    int64_t paid[] = {450, 450, 100};
    int64_t refunded = 0;
    EXPECT(aliquot_refund(paid, &paid[1], 1, parts, 3) == ALIQUOT_BUFFERS_OVERLAP);
    EXPECT(aliquot_refund(paid, &refunded, 999, parts, 3) == ALIQUOT_OK && refunded == 999);
    EXPECT_PARTS(parts, 450, 449, 100);
    EXPECT(aliquot_refund(paid, &refunded, 2, parts, 3) == ALIQUOT_REFUND_TOO_LARGE && refunded == 999);
}

static void test_fees_and_trees(void) {
    const aliquot_fee card = {.fixed = 30, .basis_points = 290, .cap = ALIQUOT_NO_CAP};
    const aliquot_fee forgotten = {.fixed = 30};
    int64_t parts[4];
    EXPECT(aliquot_fee_on(&card, -10000, parts) == ALIQUOT_OK && parts[0] == -320);
    EXPECT(aliquot_fee_on(&forgotten, 1, parts) == ALIQUOT_FEE_CAP_ZERO);

    aliquot_node nodes[] = {
        {.step = 1}, {.takes = 2, .fee = card, .step = 1}, {.weight = 85, .step = 1}, {.weight = 15, .step = 0}};
    aliquot_tree tree = {{0}};
    size_t faulty = 0;
    EXPECT(aliquot_tree_from_nodes(&tree, nodes, 4, &faulty) == ALIQUOT_UNKNOWN_TAKES && faulty == 1);
    nodes[1].takes = ALIQUOT_TAKES_FEE;
    EXPECT(aliquot_tree_from_nodes(&tree, nodes, 4, &faulty) == ALIQUOT_STEP_ZERO && faulty == 3);
    EXPECT(aliquot_split_tree(&tree, 1, parts, 4) == ALIQUOT_NOT_MADE);
    nodes[3].step = 1;
    EXPECT(aliquot_tree_from_nodes(&tree, nodes, 4, NULL) == ALIQUOT_OK);
    EXPECT(aliquot_split_tree(&tree, 10000, parts, 4) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 0, 320, 8228, 1452);
}

#ifdef __SIZEOF_INT128__
static void test_wide_amounts(void) {
    const aliquot_wide amount = {0, 100};
    aliquot_plan plan;
    aliquot_wide parts[4];
    aliquot_wide sum = {0, 0};
    EXPECT(aliquot_plan_from_weights(&plan, weights, 3, ALIQUOT_RULE_MONOTONE) == ALIQUOT_OK);
    EXPECT(aliquot_split_wide(&plan, (aliquot_wide){(uint64_t)-100, -1}, parts, 3) == ALIQUOT_OK);
    EXPECT_PARTS(parts, -70, -1, -25, -1, -5, -1);
    EXPECT(aliquot_split_in_steps_wide(&plan, (aliquot_wide){1, 100}, 2, ALIQUOT_APART, parts, 4) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 0, 70, 0, 25, 0, 5, 1, 0);
    EXPECT(aliquot_split_running_wide(&plan, &sum, amount, parts, 3) == ALIQUOT_OK && sum.high == 100);
    EXPECT_PARTS(parts, 0, 70, 0, 25, 0, 5);

    const aliquot_wide paid[] = {{0, 150}, {0, 50}};
    EXPECT(aliquot_refund_wide(paid, &sum, amount, parts, 2) == ALIQUOT_OK && sum.high == 200);
    EXPECT_PARTS(parts, 0, 75, 0, 25);

    const aliquot_fee_wide fee = {.fixed = {7, 0}, .basis_points = 1000, .cap = ALIQUOT_NO_CAP_WIDE};
    EXPECT(aliquot_fee_on_wide(&fee, amount, parts) == ALIQUOT_OK);
    EXPECT_PARTS(parts, 7, 10);

    const aliquot_node_wide nodes[] = {{.step = 1}, {.takes = ALIQUOT_TAKES_FEE, .fee = fee, .step = 1}};
    aliquot_tree tree;
    int64_t narrow[2];
    EXPECT(aliquot_tree_from_nodes_wide(&tree, nodes, 2, NULL) == ALIQUOT_OK);
    EXPECT(aliquot_split_tree(&tree, 1, narrow, 2) == ALIQUOT_NOT_MADE);
    EXPECT(aliquot_split_tree_wide(&tree, amount, parts, 2) == ALIQUOT_OK);
    EXPECT_PARTS(parts, -7, 89, 7, 10);
}
#endif

int main(void) {
    test_plans();
    test_batches();
    test_streams_steps_and_refunds();
    test_fees_and_trees();
#ifdef __SIZEOF_INT128__
    test_wide_amounts();
#endif
    return failures != 0;
}
