#!/usr/bin/env bash
# Flags, several files, compile_commands.json and the optional checks.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses hidden.cpp <<'EOF'
#include <cassert>
ASSAY_PROOF(asserts) { assert(assay::any<int>() != 7); }
ASSAY_PROOF(overflows) {
    const auto x = assay::any<int>();
    assay::check(x + 1 > x || true);
}
EOF
exits 1 verify hidden.cpp -- -O2 -DNDEBUG -w -fno-sanitize=all
says '2 failed'
says 'checked without these flags, which could hide a fault: -O2 -DNDEBUG -w -fno-sanitize=all'
exits 1 verify hidden.cpp --filter asserts -- -D NDEBUG
exits 1 verify hidden.cpp --filter asserts -- -Wp,-DNDEBUG -Xpreprocessor -DNDEBUG
exits 0 verify hidden.cpp --filter overflows -- -fwrapv
exits 2 verify hidden.cpp -- -m32 -ffreestanding
harnesses folded.cpp <<<'const int big = 2147483647 + 1; ASSAY_PROOF(uses) { assay::check(big != 0); }'
exits 2 verify folded.cpp -- -w
for body in 'x + 1' '1 << (x % 100)'; do
    harnesses folded.cpp <<<"constexpr int step(int x) { return $body; } ASSAY_PROOF(uses) { const int y = step(2147483647); assay::check(y != 1); }"
    exits 1 verify folded.cpp
    says 'this constant initialiser has undefined behaviour'
    harnesses folded.cpp <<<"constexpr int step(int x) { return $body; } int y = step(2147483647); ASSAY_PROOF(uses) {}"
    exits 2 verify folded.cpp
    says 'this constant initialiser has undefined behaviour'
done

harnesses folded.cpp <<'EOF'
#include <cmath>
template <int Count> unsigned mask() { if (Count < 32) { const unsigned bit = 1U << Count; return bit - 1; } return ~0U; }
ASSAY_PROOF(never_runs) { assay::check(mask<32>() == ~0U); }
ASSAY_PROOF(is_defined) {
    const double nothing = 0.0 / 0.0;
    volatile double price = 2.5;
    assay::check(std::isnan(nothing) && std::llround(price) == 3 && std::lrint(price) == 2 && (void*)1 != &nothing);
}
EOF
exits 0 verify folded.cpp

# any<T>() must give every value of T, or not compile.
for members in 'int a; std::optional<int*> b;' 'int a; std::any b;' 'int a; int* b;' 'Wrapper a; int b;' 'int a[0]; int b;'; do
    harnesses partial.cpp <<EOF
#include <any>
#include <optional>
struct Wrapper { Wrapper() = default; template <class T> Wrapper(T) {} };
struct Whole { $members };
ASSAY_PROOF(makes) { assay::any<Whole>(); }
EOF
    exits 2 verify partial.cpp
done

# Two files of proofs may use one name for different things.
harnesses first.cpp <<<'inline int rate() { return 1; } int fee(int); ASSAY_PROOF(first) { assay::check(fee(rate()) == 2); }'
harnesses second.cpp <<<'inline int rate() { return 5; } int fee(int); ASSAY_PROOF(second) { assay::check(fee(rate()) == 2); }'
echo 'static int factor = [] { return 2; }(); int fee(int x) { return x * factor; }' >fee.cpp
exits 1 verify first.cpp second.cpp fee.cpp
says 'proved      first'
says 'failed      second'
harnesses owner.cpp <<<'int fee(int x) { return x + 1; } ASSAY_PROOF(owner) { assay::check(fee(0) == 1); }'
exits 0 verify first.cpp owner.cpp
says '2 harnesses in'
exits 2 verify owner.cpp fee.cpp
says 'cannot link'

harnesses weak.cpp <<<'[[gnu::weak]] int rate() { return 1; } ASSAY_PROOF(weak) { assay::check(rate() == 1); }'
harnesses strong.cpp <<<'int rate() { return 2; } ASSAY_PROOF(other) {}'
exits 1 verify weak.cpp strong.cpp --filter weak
harnesses registry.cpp <<<'int entries; ASSAY_PROOF(empty) { assay::check(entries == 0); }'
harnesses entry.cpp <<<'extern int entries; static int entry = ++entries; ASSAY_PROOF(other) {}'
exits 1 verify registry.cpp entry.cpp --filter empty

mkdir -p 'my project/include' 'my project/build'
echo 'constexpr int limit = LIMIT;' >'my project/include/limit.hpp'
harnesses 'my project/limit.cpp' <<<$'#include "limit.hpp"\nASSAY_PROOF(limited) { assay::check(limit == 9); }'
database='my project/build/compile_commands.json'
cat >"$database" <<EOF
[{"directory": "$PWD/my project/build", "file": "../limit.cpp",
  "command": "g++ -I../include \"-DLIMIT=(4 + 5)\" -O3 -MD -MF limit.d -o limit.o -c ../limit.cpp"}]
EOF
exits 0 verify 'my project/limit.cpp' --compile-commands "$database"
says '-O3'
exits 2 verify first.cpp --compile-commands "$database"
says 'has no command for first.cpp'
exits 2 verify first.cpp --compile-commands fee.cpp
says 'is not JSON'

harnesses optional.cpp <<'EOF'
#include <string>
#include <unordered_set>
ASSAY_PROOF(leaks) {
    int* block = new int(1);
    if (assay::any<int>() != 3) delete block;
}
ASSAY_PROOF(wraps) { [[maybe_unused]] const unsigned less = assay::any<unsigned>() - 1; }
ASSAY_PROOF(narrows) { [[maybe_unused]] const short cut = assay::any<int>(); }
ASSAY_PROOF(library_does_all_that_on_purpose) {
    const std::unordered_set<std::string> names{"one", "a name that is too long to be kept inline"};
    assay::check(names.contains("one") && assay::any<signed char>() < 200);
}
EOF
harnesses sums.cpp <<'EOF'
#include <numeric>
ASSAY_PROOF(cut_to_int) {
    const std::array<long, 2> amounts{assay::any<int>(), assay::any<int>()};
    (void)std::accumulate(amounts.begin(), amounts.end(), 0);
}
EOF
exits 0 verify sums.cpp
exits 1 verify sums.cpp --check-conversions
exits 0 verify optional.cpp
for pair in leaks:leaks wraps:unsigned-wrap narrows:conversions; do
    exits 1 verify optional.cpp "--check-${pair#*:}"
    says "failed      ${pair%:*}"
    says '3 proved, 1 failed'
done
