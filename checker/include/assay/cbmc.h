/* CBMC's built-in functions, for C and C++ programs that are checked with --compat cbmc. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void __assay_assume(unsigned char condition);
void __assay_check_if_reached(unsigned char condition, int unused);

#ifdef __cplusplus
}
#endif

#define __CPROVER_assume(condition) __assay_assume(!!(condition))
#define __CPROVER_assert(condition, description) __assay_check_if_reached(!!(condition), 0)
#define __VERIFIER_assume(condition) __CPROVER_assume(condition)

/* CBMC knows assert without a header. <assert.h> replaces this. */
#define assert(condition) __CPROVER_assert(condition, "")
