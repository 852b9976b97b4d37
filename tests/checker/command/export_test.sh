#!/usr/bin/env bash
# Another solver gives the exported obligations the answers that assay gave.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses mixed.cpp <<'EOF'
#include <cstdint>
static int mix(signed char a, unsigned char b, bool flag) {
    const int cells[3] = {a / (b | 1), a % 5 * (b & 7), (a >> (b & 3)) ^ (b << (a & 3))};
    const auto gap = std::uintptr_t(&cells) - std::uintptr_t(&a);
    return cells[b % 3] - (flag != (a < b)) + (gap == 0 ? 5000 : 0) + __builtin_bswap16(~b & 3);
}
ASSAY_PROOF(holds) { assay::check(mix(assay::any<signed char>(), assay::any<unsigned char>(), assay::any<bool>()) < 3000); }
ASSAY_PROOF(breaks) { assay::check(mix(assay::any<signed char>(), assay::any<unsigned char>(), assay::any<bool>()) < 2000); }
EOF
exits 1 verify mixed.cpp --export queries
says '1 proved, 1 failed'
exits 1 verify mixed.cpp --export queries --export-format dimacs
answers() { for file in queries/"$1".*."$2"; do z3 "$file" | sed -n '1s/^s //; 1s/ISFIABLE//; 1p'; done | tr '[:upper:]' '[:lower:]' | sort -u | xargs; }
for format in smt2 cnf; do
    [[ $(answers holds $format) == unsat ]] || complain "z3 says $(answers holds $format) to the $format proof"
    [[ $(answers breaks $format) == 'sat unsat' ]] || complain "z3 says $(answers breaks $format) to the $format failure"
done
