// The C library, and the sizes and offsets that src/kernel.ts and src/tree.ts rely on.
#include "c/aliquot.cpp" // NOLINT(bugprone-suspicious-include)

static_assert(sizeof(aliquot_plan) == 3072 && sizeof(aliquot_tree) <= sizeof(aliquot_plan));
static_assert(sizeof(aliquot_fee_wide) == 64 && offsetof(aliquot_fee_wide, basis_points) == 16 &&
              offsetof(aliquot_fee_wide, minimum) == 32 && offsetof(aliquot_fee_wide, cap) == 48);
static_assert(sizeof(aliquot_node_wide) == 96 && offsetof(aliquot_node_wide, weight) == 8 &&
              offsetof(aliquot_node_wide, fee) == 16 && offsetof(aliquot_node_wide, rule) == 80 &&
              offsetof(aliquot_node_wide, step) == 88);
static_assert(offsetof(aliquot_node_wide, takes) == sizeof(size_t));
static_assert(ALIQUOT_MAX_COPIED_WEIGHTS == 32 && aliquot::max_tree_depth == 16);
