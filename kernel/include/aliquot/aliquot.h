/* The kernel for C99, and for any language that calls C. Link with -laliquot.
 *
 * All memory is the caller's, and nothing is kept between calls, so any thread may make any call. A call that does not
 * return ALIQUOT_OK has written nothing, unless it says otherwise. Each gives the result and the statuses of the C++
 * call of the same name, after its own checks for null and misaligned pointers, impossible lengths and overlaps.
 */
#ifndef ALIQUOT_ALIQUOT_H
#define ALIQUOT_ALIQUOT_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming): these are C's conventions. */
#ifdef __cplusplus
extern "C" {
#endif

#ifndef ALIQUOT_API
#define ALIQUOT_API __attribute__((visibility("default"), warn_unused_result))
#endif

/* The numbers never change: callers may store them. */
typedef int32_t aliquot_status;
enum {
    ALIQUOT_OK = 0,
    ALIQUOT_NO_SHARES = 1,
    ALIQUOT_TOO_MANY_SHARES = 2,
    ALIQUOT_SHARE_ZERO = 3,
    ALIQUOT_SHARE_OUT_OF_RANGE = 4,
    ALIQUOT_SHARES_WRONG_TOTAL = 5,
    ALIQUOT_AMOUNT_NEGATIVE = 6,
    ALIQUOT_AMOUNT_OUT_OF_RANGE = 7,
    ALIQUOT_PARTS_WRONG_SIZE = 8,
    ALIQUOT_BUFFERS_OVERLAP = 9,
    ALIQUOT_PATH_UNAVAILABLE = 10,
    ALIQUOT_NO_WEIGHTS = 11,
    ALIQUOT_TOO_MANY_WEIGHTS = 12,
    ALIQUOT_WEIGHTS_SUM_TOO_LARGE = 13,
    ALIQUOT_WEIGHTS_ALL_ZERO = 14,
    ALIQUOT_WEIGHT_OUT_OF_RANGE = 15,
    ALIQUOT_UNKNOWN_RULE = 16,
    ALIQUOT_RULE_NOT_MONOTONE = 17,
    ALIQUOT_TOTAL_NEGATIVE = 18,
    ALIQUOT_TOTAL_OVERFLOW = 19,
    ALIQUOT_PAID_NEGATIVE = 20,
    ALIQUOT_PAID_SUM_TOO_LARGE = 21,
    ALIQUOT_REFUND_TOO_LARGE = 22,
    ALIQUOT_FEE_NEGATIVE = 23,
    ALIQUOT_FEE_RATE_TOO_LARGE = 24,
    ALIQUOT_STEP_ZERO = 25,
    ALIQUOT_ODD_PLACE_UNKNOWN = 26,
    ALIQUOT_TREE_OUT_OF_ORDER = 27,
    ALIQUOT_FEE_AFTER_WEIGHT = 28,
    ALIQUOT_TREE_TOO_DEEP = 29,

    /* These are the C layer's own. */
    ALIQUOT_NULL_POINTER = 128,
    ALIQUOT_MISALIGNED = 129,
    ALIQUOT_LENGTH_TOO_LARGE = 130,
    ALIQUOT_NOT_MADE = 131,
    ALIQUOT_FEE_CAP_ZERO = 132,
    ALIQUOT_UNKNOWN_TAKES = 133
};

typedef int32_t aliquot_rule;
enum {
    ALIQUOT_RULE_LAST = 0,
    ALIQUOT_RULE_SEPARATE = 1,
    ALIQUOT_RULE_ROUND_ROBIN = 2,
    ALIQUOT_RULE_LARGEST_WEIGHT = 3,
    ALIQUOT_RULE_LARGEST_REMAINDER = 4,
    ALIQUOT_RULE_MONOTONE = 5
};

/* A phrase for an error message. Never null, and never to be freed. */
ALIQUOT_API const char* aliquot_describe(aliquot_status status);

/* Such as "round-robin", or null if there is no such rule. */
ALIQUOT_API const char* aliquot_rule_name(aliquot_rule rule);

/* ---- Plans */

/* Weights and a rule that were validated once. It may be copied, and needs no freeing.
 * One that was set to zeros and never made gives ALIQUOT_NOT_MADE. */
typedef struct aliquot_plan {
    uint64_t opaque[384] __attribute__((aligned(16)));
} aliquot_plan;

enum { ALIQUOT_MAX_COPIED_WEIGHTS = 32 };

/* These two copy at most 32 shares or weights. Shares sum to 10000, and split fastest. */
ALIQUOT_API aliquot_status aliquot_plan_from_shares(aliquot_plan* plan, const uint32_t* shares, size_t count,
                                                    aliquot_rule rule);
ALIQUOT_API aliquot_status aliquot_plan_from_weights(aliquot_plan* plan, const uint64_t* weights, size_t count,
                                                     aliquot_rule rule);

/* Any number of weights, which must outlive the plan and must not change. */
ALIQUOT_API aliquot_status aliquot_plan_borrow_weights(aliquot_plan* plan, const uint64_t* weights, size_t count,
                                                       aliquot_rule rule);

/* One for each weight, and one more under ALIQUOT_RULE_SEPARATE. 0 for a plan that was not made. */
ALIQUOT_API size_t aliquot_part_count(const aliquot_plan* plan);

/* ---- Amounts of 64 bits */

ALIQUOT_API aliquot_status aliquot_split(const aliquot_plan* plan, int64_t amount, int64_t* parts, size_t part_count);

/* Recipient i's part of amounts[j] is parts[i * amount_count + j]. part_count is the length of all of `parts`. */
ALIQUOT_API aliquot_status aliquot_split_batch(const aliquot_plan* plan, const int64_t* amounts, size_t amount_count,
                                               int64_t* parts, size_t part_count);

/* One payment of a stream, by a plan under ALIQUOT_RULE_MONOTONE. Adds the amount to *total. */
ALIQUOT_API aliquot_status aliquot_split_running(const aliquot_plan* plan, int64_t* total, int64_t amount,
                                                 int64_t* parts, size_t part_count);

/* Parts in multiples of `step`. What is below one step goes to parts[odd_to], or is one more part at the end. */
#define ALIQUOT_APART SIZE_MAX
ALIQUOT_API aliquot_status aliquot_split_in_steps(const aliquot_plan* plan, int64_t amount, uint64_t step,
                                                  size_t odd_to, int64_t* parts, size_t part_count);

/* Who returns what. `paid` and `parts` each have `count` places. Adds the amount to *refunded. */
ALIQUOT_API aliquot_status aliquot_refund(const int64_t* paid, int64_t* refunded, int64_t amount, int64_t* parts,
                                          size_t count);

/* A cap of zero on a fee that asks for something is refused, since it is what a forgotten cap looks like. */
#define ALIQUOT_NO_CAP INT64_MAX
typedef struct aliquot_fee {
    int64_t fixed;
    uint32_t basis_points;
    int64_t minimum;
    int64_t cap;
} aliquot_fee;

ALIQUOT_API aliquot_status aliquot_fee_on(const aliquot_fee* fee, int64_t amount, int64_t* charged);

/* Node 0 is the root. The others follow in the order of their parents, each parent's fees before its weights. */
enum { ALIQUOT_TAKES_WEIGHT = 0, ALIQUOT_TAKES_FEE = 1 };
typedef struct aliquot_node {
    size_t parent;
    uint8_t takes;
    uint64_t weight;
    aliquot_fee fee;
    uint8_t rule;  /* How it splits among its own children. */
    uint64_t step; /* 1 for none. */
} aliquot_node;

/* Nodes that were validated once. They must outlive the tree and must not change. */
typedef struct aliquot_tree {
    uint64_t opaque[8];
} aliquot_tree;

/* If a node is at fault, its index goes to *faulty_node, unless that is null. */
ALIQUOT_API aliquot_status aliquot_tree_from_nodes(aliquot_tree* tree, const aliquot_node* nodes, size_t count,
                                                   size_t* faulty_node);

/* parts[i] is what node i keeps. */
ALIQUOT_API aliquot_status aliquot_split_tree(const aliquot_tree* tree, int64_t amount, int64_t* parts, size_t count);

/* ---- The same in 128 bits, except on processors such as 32-bit Arm, whose compilers have no such integer */
#ifdef __SIZEOF_INT128__

/* high * 2^64 + low, so a small negative amount has a `high` of -1. */
typedef struct aliquot_wide {
    uint64_t low __attribute__((aligned(16)));
    int64_t high;
} aliquot_wide;

ALIQUOT_API aliquot_status aliquot_split_wide(const aliquot_plan* plan, aliquot_wide amount, aliquot_wide* parts,
                                              size_t part_count);
ALIQUOT_API aliquot_status aliquot_split_running_wide(const aliquot_plan* plan, aliquot_wide* total,
                                                      aliquot_wide amount, aliquot_wide* parts, size_t part_count);
ALIQUOT_API aliquot_status aliquot_split_in_steps_wide(const aliquot_plan* plan, aliquot_wide amount, uint64_t step,
                                                       size_t odd_to, aliquot_wide* parts, size_t part_count);
ALIQUOT_API aliquot_status aliquot_refund_wide(const aliquot_wide* paid, aliquot_wide* refunded, aliquot_wide amount,
                                               aliquot_wide* parts, size_t count);

/* clang-format off */
#define ALIQUOT_NO_CAP_WIDE {UINT64_MAX, INT64_MAX}
/* clang-format on */
typedef struct aliquot_fee_wide {
    aliquot_wide fixed;
    uint32_t basis_points;
    aliquot_wide minimum;
    aliquot_wide cap;
} aliquot_fee_wide;

ALIQUOT_API aliquot_status aliquot_fee_on_wide(const aliquot_fee_wide* fee, aliquot_wide amount, aliquot_wide* charged);

typedef struct aliquot_node_wide {
    size_t parent;
    uint8_t takes;
    uint64_t weight;
    aliquot_fee_wide fee;
    uint8_t rule;
    uint64_t step;
} aliquot_node_wide;

/* A tree splits only amounts of the width that it was made for. */
ALIQUOT_API aliquot_status aliquot_tree_from_nodes_wide(aliquot_tree* tree, const aliquot_node_wide* nodes,
                                                        size_t count, size_t* faulty_node);
ALIQUOT_API aliquot_status aliquot_split_tree_wide(const aliquot_tree* tree, aliquot_wide amount, aliquot_wide* parts,
                                                   size_t count);
#endif

#ifdef __cplusplus
}
#endif
/* NOLINTEND(readability-identifier-naming) */

#endif
