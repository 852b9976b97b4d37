#!/usr/bin/env bash
# Whole programs, and those written for other checkers.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cat >whole.c <<'EOF'
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int* cells = calloc(4, sizeof *cells);
    printf("%d\n", cells[LAST]);
    free(cells);
    exit(0);
}
EOF
exits 0 verify whole.c --entry main -- -DLAST=3
exits 1 verify whole.c --entry main --replay replays -- -DLAST=4
replays heap-buffer-overflow
exits 2 verify whole.c --entry start -- -DLAST=3
says 'no file defines start()'
echo 'int main(int count, char** words) { return count > 1 && words[1][0] == 0; }' >words.c
exits 3 verify words.c --entry main
says 'argv'

cat >ending.cpp <<'EOF'
#include <cassert>
static int open_count = 0;
static struct Audit { ~Audit() { assert(open_count != 1); } } audit;
[[gnu::destructor]] static void last() { assert(open_count != 2); }
int main(int, char** words) { open_count = words != nullptr ? LEFT : 1; }
EOF
exits 0 verify ending.cpp --entry main -- -DLEFT=0
exits 1 verify ending.cpp --entry main -- -DLEFT=1
exits 1 verify ending.cpp --entry main -- -DLEFT=2

cat >competition.c <<'EOF'
extern void abort(void);
extern void __assert_fail(const char*, const char*, unsigned, const char*);
void reach_error() { __assert_fail("0", "competition.c", 3, "reach_error"); }
extern unsigned __VERIFIER_nondet_uint(void);
extern int __VERIFIER_nondet_int();
extern _Bool __VERIFIER_nondet_bool(void);
extern void __VERIFIER_assume(int);
void __VERIFIER_assert(int condition) { if (!condition) { ERROR: { reach_error(); abort(); } } }
int main() {
    unsigned count = __VERIFIER_nondet_uint();
    int step = __VERIFIER_nondet_int();
    if (count > 10) abort();
    __VERIFIER_assume(step < 0 && step > -4);
    int total = 0;
    for (unsigned round = 0; round < count; ++round) total += __VERIFIER_nondet_bool() ? step : 0;
    if (count > 20) __VERIFIER_assert(0);
    __VERIFIER_assert(total > LIMIT);
    return 0;
}
EOF
exits 0 verify competition.c --entry main --compat svcomp -- -DLIMIT=-31
exits 1 verify competition.c --entry main --compat svcomp --replay replays -- -DLIMIT=-30
says 'reach_error is called'
says 'count (uint) = 10'
says 'step (int) = -3'
replays 'reach_error'
exits 3 verify competition.c --entry main -- -DLIMIT=-31

cat >bounded.c <<'EOF'
int nondet_int();
unsigned char nondet_uchar();
int main() {
    int limit, cells[3];
    int index = nondet_int();
    __CPROVER_assume(index >= 0 && index < 3 && cells[index] < limit);
    if (index > 5) assert(0);
    __CPROVER_assert(nondet_uchar() < 256, "a byte");
    __CPROVER_assert(cells[index] != VALUE, "below the limit");
}
EOF
exits 0 verify bounded.c --entry main --compat cbmc -- -DVALUE=2147483647
exits 1 verify bounded.c --entry main --compat cbmc -- -DVALUE=12
says 'limit = 13'
exits 2 verify bounded.c --compat cbmc
