#!/usr/bin/env bash
# Exit statuses, reports and wrong usage.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses all.cpp <<'EOF'
struct Order { short price; unsigned char count; };
static int total(Order order) { return order.price / order.count; }
ASSAY_PROOF(holds) { assay::check(assay::any<unsigned>() % 3 < 3); }
ASSAY_PROOF(breaks) {
    const auto order = assay::any<Order>();
    assay::assume(order.price < -40);
    total(order);
}
ASSAY_PROOF(clashes) {
    const auto x = assay::any<int>();
    assay::assume(x == 3);
    assay::assume(x != 77);
    assay::assume(x == 4);
    assay::check(x > 0);
}
void elsewhere();
ASSAY_PROOF(calls_out) { elsewhere(); }
ASSAY_PROOF(loops) {
    for (auto left = assay::any<unsigned>(); left != 0; --left) {}
}
ASSAY_PROOF(spins) {
    for (volatile bool stay = true; stay;) {}
}
ASSAY_PROOF(overdoes) {
    const auto x = assay::any<int>();
    assay::assume(x > 5);
    assay::assume(x < 100);
    assay::check(x != 0);
}
EOF

exits 0 verify all.cpp --filter holds --no-cache --json reports/new.json
says '1 harness in'
says '"verdict": "proved"' reports/new.json
says '"bounded": false' reports/new.json
says '"kind": "proof"' reports/new.json
for engine in integer sat; do
    exits 0 verify all.cpp --filter overdoes --engine $engine
    exits 1 verify all.cpp --filter breaks --engine $engine
done

exits 1 verify all.cpp --filter breaks
says 'a division is by zero'
says 'at all.cpp:3 in total'
says 'static int total(Order order)'
says 'from all.cpp:8 in breaks'
says 'order (Order) = {price = -41, count = 0}'

exits 1 verify all.cpp --filter clashes
says 'no input reaches this check'
says 'all.cpp:12: assay::assume(x == 3);'
says 'all.cpp:14: assay::assume(x == 4);'
never_says 'x != 77'
says '0 proved, 1 vacuous'

exits 0 verify all.cpp --filter overdoes --unneeded-assumptions
says 'x < 100'
never_says 'x > 5'

exits 3 verify all.cpp --filter calls_out
says 'elsewhere()`, which no file defines'
exits 3 verify all.cpp --filter loops --loop-limit 20
says 'this loop runs for more than 20 rounds'
says 'all.cpp:20'
exits 3 verify all.cpp --filter spins --timeout 0.2
says 'rounds of this loop'
says 'all.cpp:23'
exits 1 verify all.cpp --timeout 0.5 --loop-limit 20
says '2 proved, 1 failed, 1 vacuous, 2 unknown, 1 unsupported'

exits 0 list all.cpp
says "$(printf 'clashes\tall.cpp:10')"
exits 0 verify all.cpp --filter loops --show-loops
says 'loop at all.cpp:20 in loops'
never_says 'unknown'

echo 'int broken(' >broken.cpp
exits 2 verify broken.cpp --json reports/new.json
says 'broken.cpp does not compile'
says '"results": []' reports/new.json
exits 2 verify all.cpp --filter nothing
says 'in its name'
echo 'int main() {}' >plain.cpp
exits 2 verify plain.cpp
says '--entry main'
exits 2 verify missing.cpp
exits 2 verify all.cpp --engine quantum
exits 2 verify all.cpp --timeout 0
exits 2 verify all.cpp --json all.cpp
says 'ASSAY_PROOF(holds)' all.cpp
exits 2
exits 0 verify --help
PATH=/nowhere "$assay" verify all.cpp >output 2>&1 && complain 'ran without clang'
says 'apt install clang-19'
