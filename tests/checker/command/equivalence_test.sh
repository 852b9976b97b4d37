#!/usr/bin/env bash
# A survivor is `equivalent` only if no caller could tell. Each of these is run by a harness that checks nothing.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cat >code.hpp <<'EOF'
inline int calls;
inline int counts(int x) { return x + (calls > 5); }
inline void stores(int x, int& out) { if (x > 5) out = 1; }
inline int aliases(int& a, int& b) { a = 1; b = 2; return a < 2; }
inline int follows(const int* p) { return *p > 5; }
template <class T> bool is_big(T x) { return x > 300; }
inline constexpr int limit = 7;
inline int limited(int x) { return x + (limit > 2); }
inline bool wide(__int128 x) { return x < -5; }
struct Till { int cash; int floor() const { const int kept = cash, &seen = kept; return seen < 0 ? 0 : seen; } };
inline long refuses(long x) { return x >= 0 ? x : -x; }
inline int fits(const int (&row)[2]) { return row[0 * 3]; }
template <int N> constexpr int pick() { return N * 2; }
inline int picked() { constexpr int five = pick<5>(); return five; }
constexpr int mode(int x) { return __builtin_is_constant_evaluated() ? x + 1 : x; }
inline auto boxed() { struct Box { int held = 4; }; return static_cast<Box*>(nullptr); }
EOF
harnesses proofs.cpp <<'EOF'
#include "code.hpp"
ASSAY_PROOF(runs) {
    int a = 0, b = 0, row[2]{};
    counts(0), stores(0, a), aliases(a, b), follows(&a), is_big<char>(0), is_big(0), limited(0), wide(0);
    Till{}.floor(), refuses(1), fits(row);
    pick<0>(), picked(), mode(0), std::remove_pointer_t<decltype(boxed())>(), boxed();
}
EOF
exits 0 mutate proofs.cpp --change code.hpp --list
cp output listing
outcome() {
    local name
    name=$(grep -F "code.hpp:$2	$3" listing | cut -f1 | tail -1)
    [[ -n $name ]] || complain "no mutant $3 on line $2"
    "$assay" mutate proofs.cpp --change code.hpp --only "$name" >output 2>&1 || true
    grep -q "^$1 " output || complain "$3 on line $2 is not $1"
}

outcome survived 2 '> -> >='
outcome survived 3 '> -> >='
says 'x (int) = 5'
# It differs only where both references are to one object.
outcome survived 4 '< -> <='
outcome survived 5 '> -> >='
outcome survived 6 '> -> >='
says '= 300'
outcome survived 7 '7 -> 8'
outcome survived 9 '< -> <='
says 'x (__int128) = -5'
outcome equivalent 10 '< -> <='
outcome equivalent 11 '>= -> >'
outcome equivalent 12 '3 -> 4'
# The compiler alone runs the part that these change.
outcome survived 13 '2 -> 3'
outcome survived 15 '1 -> 2'
outcome survived 16 '4 -> 5'
