// Harnesses for each rule, and the counts at which the dearer properties are proved.
#pragma once

#include "proofs/complete/each_count.hpp"

#define ALIQUOT_FOR_EACH_RULE(define) \
    define(last) define(separate) define(round_robin) define(largest_weight) define(largest_remainder) define(monotone)

#define ALIQUOT_PROOF_UP_TO_8(name, property)         \
    ALIQUOT_PROOFS_AT(name, property, 01, 02, 03, 04) \
    ALIQUOT_PROOFS_AT(name, property, 05, 06, 07, 08)

// 13 halves unevenly, and 32 is the most that a plan holds.
#define ALIQUOT_PROOF_AT_SOME_COUNTS(name, property) \
    ALIQUOT_PROOF_UP_TO_8(name, property)            \
    ALIQUOT_PROOF_AT(name, property, 13)             \
    ALIQUOT_PROOF_AT(name, property, 32)
