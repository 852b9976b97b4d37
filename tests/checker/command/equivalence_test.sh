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
inline int most(const int* list, unsigned long count) {
    int best = 0;
    for (unsigned long index = 0; index < count; ++index) {
        const int next = list[index];
        best = next > best ? next : best;
        if (next > best - 9) best = 1;
        if (next > 7) break;
    }
    return best;
}
inline int status_of(const int* p) { return p == nullptr ? 70 : 0; }
inline int large_status_of(const int* p) { return p == nullptr ? 70000 : 0; }
inline int guarded(int* p, int* q) {
    if (const int status = status_of(p); status != 0) {
        return status;
    }
    if (const int status = large_status_of(q); status != 0) {
        return status;
    }
    return ++*p;
}
inline int is_own(const int* p) {
    int own = *p;
    const int* other = own == 9 ? &own : p;
    const int found = other == &own ? 5 : 6;
    int* kept = &own;
    *kept = 4, own = own < 4;
    return found + own;
}
inline void twice(int& a, int& b) {
    a = 1, b = 2;
    b = a < 2;
}
inline int late_round(const int* list, unsigned long count) {
    int total = 0;
    for (unsigned long index = 0; index < count; ++index) {
        total += index == 5000 ? 3 : 0;
        total += list[index];
    }
    return total;
}
inline bool meet(const char* a, const char* b) { return (unsigned long)a + 0 * 3 == (unsigned long)b + 2; }
inline const char* word(int x) { return x <= 0 || x < 1 ? "none" : "some"; }
inline bool is_it(const int* p, const int& x) { return p == &x && x > 4; }
EOF
harnesses proofs.cpp <<'EOF'
#include "code.hpp"
ASSAY_PROOF(runs) {
    int a = 0, b = 0, row[2]{};
    counts(0), stores(0, a), aliases(a, b), follows(&a), is_big<char>(0), is_big(0), limited(0), wide(0);
    Till{}.floor(), refuses(1), fits(row);
    pick<0>(), picked(), mode(0), std::remove_pointer_t<decltype(boxed())>(), boxed();
    most(row, 2), guarded(row, row), is_own(&a), twice(a, b), late_round(row, 2), meet("", ""), word(0), is_it(&a, a);
}
EOF
sources=(proofs.cpp)
exits 0 mutate proofs.cpp --change code.hpp --list
cp output listing
outcome() {
    local name
    name=$(grep -F "code.hpp:$2	$3" listing | cut -f1 | tail -1)
    [[ -n $name ]] || complain "no mutant $3 on line $2"
    "$assay" mutate "${sources[@]}" --change code.hpp --only "$name" >output 2>&1 || true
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

# A few lines are compared by themselves, from any state, whatever loops and pointers are around them.
outcome equivalent 21 '> -> >='
outcome survived 22 '9 -> 8'
outcome survived 23 '> -> >='
outcome survived 23 'break -> (void)0'
outcome equivalent 30 'int -> short'
outcome survived 33 'int -> short'
outcome survived 41 '5 -> 4'
outcome survived 43 '< -> <='
outcome survived 48 '< -> <='
outcome survived 53 '3 -> 4'
# A pointer that is never followed is any address, even that of another argument.
outcome equivalent 58 '3 -> 4'
outcome survived 58 '2 -> 3'
outcome equivalent 59 '<= -> <'
outcome survived 59 '1 -> 2'
outcome survived 60 '> -> >='

# In another file the compiler runs an instance that has no code anywhere, or runs one for a harness.
cat >code.hpp <<'EOF'
template <int N> constexpr int pick() { return N * 2; }
constexpr int triple(int x) { return x * 3; }
EOF
harnesses proofs.cpp <<'EOF'
#include "code.hpp"
ASSAY_PROOF(runs) { pick<0>(), triple(0); }
EOF
harnesses other.cpp <<'EOF'
#include "code.hpp"
#include <string>
constexpr int ten = pick<5>(), six = triple(2);
ASSAY_PROOF(folds) { assay::check(std::string(ten, 'a').size() > 1 && six == 6); }
EOF
sources+=(other.cpp)
exits 0 mutate "${sources[@]}" --change code.hpp --list
cp output listing
outcome survived 1 '2 -> 3'
outcome caught 2 '3 -> 4'
