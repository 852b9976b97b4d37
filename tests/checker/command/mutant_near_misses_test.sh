#!/usr/bin/env bash
# Mutants that look equivalent, or caught, to a check that leaves something out.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

# Each source is one line after the includes.
source_file() { printf '#include "code.hpp"\n%s\n' "$2" | harnesses "$1"; }
# outcome OUTCOME CHANGE ARGUMENT...
outcome() {
    local name
    name=$("$assay" mutate --change code.hpp --list "${@:3}" | grep -F "	$2" | cut -f1 | head -1)
    [[ -n $name ]] || complain "no mutant $2"
    "$assay" mutate --change code.hpp --only "$name" "${@:3}" >output 2>&1 || true
    grep -q "^$1 " output || complain "$2 is not $1"
}

# The compiler runs other code than it makes, for a harness in a larger file.
cat >code.hpp <<'EOF'
constexpr int rate() { return __builtin_is_constant_evaluated() ? 5 : 0; }
constexpr int fee(int x) { return x + rate(); }
EOF
source_file a.cpp 'ASSAY_PROOF(runs) { fee(1); }'
source_file b.cpp 'constexpr int nine = fee(4); ASSAY_PROOF(other) { fee(2); } ASSAY_PROOF(folds) { assay::check(nine == 9); }'
outcome caught '+ -> -' a.cpp b.cpp

# The change shows only in a type.
echo 'template <int N> struct Scale { static constexpr int digits = N; };
inline auto scale() { constexpr int n = 2; return Scale<n>{}; }' >code.hpp
source_file a.cpp 'ASSAY_PROOF(runs) { scale(); }'
source_file b.cpp 'ASSAY_PROOF(other) { scale(); } ASSAY_PROOF(digits) { assay::check(decltype(scale())::digits == 2); }'
outcome caught '2 -> 3' a.cpp b.cpp

# Two programs have two types of one name.
echo 'template <class T> unsigned total(unsigned price) { return price + T::tax(); }' >code.hpp
source_file a.cpp 'struct Item { static unsigned tax() { return 0; } }; ASSAY_PROOF(free_of_tax) { total<Item>(1); }'
source_file b.cpp 'struct Item { static unsigned tax() { return 3; } }; ASSAY_PROOF(taxed) { total<Item>(1); } ASSAY_PROOF(more) {}'
outcome survived '+ -> -' a.cpp b.cpp

# A harness that is not tried has a global constructor that another relies on.
echo 'inline int larger(int a, int b) { return a > b ? a : b; }' >code.hpp
source_file a.cpp 'inline int kinds; template <class T> inline const int kind = ++kinds;
ASSAY_PROOF(first) { assay::check(larger(kinds, 0) == 1); } ASSAY_PROOF(second) { assay::check(kind<int> == 1); }'
outcome equivalent '> -> >=' a.cpp

cat >code.hpp <<'EOF'
inline void pulse(volatile int& port) { port = 7; port = 0; }
inline constexpr int fallback = 3;
inline bool is_fallback(const int& x) { if (&x == &fallback) return true; return false; }
inline unsigned saturate(unsigned a, unsigned b) { if (a + b < a) return ~0U; return a + b; }
inline unsigned cost(unsigned count, const unsigned* rate) {
    unsigned each, sum = 0;
    if (count != 0) each = *rate;
    if (count > 0) sum += count * each;
    return sum;
}
inline int down(const int* p, int n) {
    if (n < 9) [[clang::musttail]] return down(p, 9);
    return *p;
}
EOF
source_file a.cpp 'ASSAY_PROOF(runs) { int x = 0; unsigned y = 1; pulse(x), is_fallback(x), saturate(1, 2), cost(1, &y), down(&x, 9); }'
outcome survived 'port = 7 -> (void)0' a.cpp
outcome survived '&x == &fallback -> false' a.cpp
outcome survived 'a + b < a -> false' a.cpp --check-unsigned-wrap
outcome survived '> -> >=' a.cpp
outcome survived 'n < 9 -> false' a.cpp
