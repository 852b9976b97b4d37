// A harness for each number of recipients, so that they run in parallel and a failure names its count.
#pragma once

#include <assay/assay.hpp>

// Defines NAME_nDIGITS, which runs PROPERTY<count>. Two digits keep one name from being a prefix of another, and the
// pasted 1 keeps 08 and 09 from being read as octal.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses.
#define ALIQUOT_PROOF_AT(name, property, digits) \
    ASSAY_PROOF(name##_n##digits) { property<1##digits - 100>(); }
// NOLINTEND(bugprone-macro-parentheses)

#define ALIQUOT_PROOFS_AT(name, property, a, b, c, d) \
    ALIQUOT_PROOF_AT(name, property, a)               \
    ALIQUOT_PROOF_AT(name, property, b)               \
    ALIQUOT_PROOF_AT(name, property, c)               \
    ALIQUOT_PROOF_AT(name, property, d)

#define ALIQUOT_PROOF_AT_EACH_COUNT(name, property)   \
    ALIQUOT_PROOFS_AT(name, property, 01, 02, 03, 04) \
    ALIQUOT_PROOFS_AT(name, property, 05, 06, 07, 08) \
    ALIQUOT_PROOFS_AT(name, property, 09, 10, 11, 12) \
    ALIQUOT_PROOFS_AT(name, property, 13, 14, 15, 16) \
    ALIQUOT_PROOFS_AT(name, property, 17, 18, 19, 20) \
    ALIQUOT_PROOFS_AT(name, property, 21, 22, 23, 24) \
    ALIQUOT_PROOFS_AT(name, property, 25, 26, 27, 28) \
    ALIQUOT_PROOFS_AT(name, property, 29, 30, 31, 32)
