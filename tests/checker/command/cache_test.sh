#!/usr/bin/env bash
# Neither the cache nor --resume keeps a pass after a change that matters, and neither proves again after another.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

write_sources() {
    rm -rf early late
    mkdir early late
    echo 'constexpr int rate = 3;' >late/rate.hpp
    cat >code.hpp <<'EOF'
#include <cassert>
#include <rate.hpp>
#ifndef BONUS
#define BONUS 0
#endif
inline int fee(int x) { return x * rate + BONUS; }
inline int tip(int x) { assert(x < 50); return x + 1; }
inline int table(int x) { static const int steps[]{10, 20}; return steps[x]; }
inline char letter() { return "abc"[1]; }
struct Base { virtual int kind() const { return 1; } };
struct Derived : Base { int kind() const override { return 2; } };
template <class F> int twice(F f) { return f() + f(); }
#if __has_include(<optional_limit.hpp>)
inline constexpr int limit = 0;
#else
inline constexpr int limit = 9;
#endif
int elsewhere();
extern int started;
EOF
    echo 'int elsewhere() { return 4; } int start() { return 6; } int started = start();' >other.cpp
    harnesses proofs.cpp <<'EOF'
#include "code.hpp"
ASSAY_PROOF(fees) { assay::check(fee(2) == 6); }
ASSAY_PROOF(tips) { assay::check(tip(2) == 3 && twice([] { return 1; }) == 2); }
ASSAY_PROOF(tables) { assay::check(table(1) == 20 && letter() == 'b' && limit == 9); }
ASSAY_PROOF(kinds) { const Derived derived; const Base& base = derived; assay::check(base.kind() == 2); }
ASSAY_PROOF(links) { assay::check(elsewhere() == 4 && started == 6); }
ASSAY_PROOF(wraps) { assay::check(assay::any<unsigned>() + 1U != 0 || true); new int; }
EOF
}
flags=(-- -Iearly -Ilate)
cached=(verify proofs.cpp other.cpp --json out.json)

listed() { jq -r "[.results[] | select($1) | .name] | join(\" \")" out.json; }
# after COMMAND REPROVED NOT_PROVED [OPTION...]: one change to the first sources, seen by both ways of reusing a pass.
after() {
    local way words
    write_sources
    cp first.csv out.csv
    bash -c "$1"
    for way in cached resumed; do
        words=("${cached[@]}")
        [[ $way == cached ]] || words+=(--no-cache --csv out.csv --resume)
        "$assay" "${words[@]}" "${@:4}" "${flags[@]}" >output 2>&1 || true
        [[ $(listed '.reused | not') == "$2" ]] || complain "after $1, $way: proved again: $(listed '.reused | not')"
        [[ $(listed '.verdict != "proved"') == "$3" ]] || complain "after $1, $way: wrong verdicts"
    done
}
all='fees tips tables kinds links wraps'

write_sources
exits 0 "${cached[@]}" --csv first.csv "${flags[@]}"
never_says cached
after true '' ''
says '6 proved (6 cached)'
after 'sed -i "s/= 3/= 4/" late/rate.hpp' fees fees
after 'sed -i "s/x + 1/1 + x/" code.hpp' tips ''
after 'sed -i "s/x < 50/x < 2/" code.hpp' tips tips
after 'sed -i "s/10, 20/10, 21/" code.hpp' tables tables
after 'sed -i "s/abc/acb/" code.hpp' tables tables
after 'sed -i "s/return 2;/return 3;/" code.hpp' kinds kinds
after 'sed -i "s/return 4/return 5/" other.cpp' links links
after 'sed -i "s/return 6/return 7/" other.cpp' "$all" links
after 'sed -i "s/(fees) {/& if (false) assay::check(true);/" proofs.cpp' fees fees
after 'echo "constexpr int rate = 5;" >early/rate.hpp' fees fees
after 'touch late/optional_limit.hpp' tables tables
after 'sed -i "1a inline const char* more() { return \"text\"; }\n" code.hpp proofs.cpp && sed -i "2s/more/most/" code.hpp' '' ''
after true "$all" wraps --check-leaks
after true "$all" wraps --check-unsigned-wrap
flags+=(-DBONUS=1)
after true fees fees
unset 'flags[-1]'

# A failure is kept too, but only while its lines are right.
write_sources
sed -i 's/== 6); }/== 7); }/' proofs.cpp
exits 1 "${cached[@]}" "${flags[@]}"
exits 1 "${cached[@]}" "${flags[@]}"
says '2 failed (6 cached)'
sed -i '1a // Moves them.' proofs.cpp
exits 1 "${cached[@]}" "${flags[@]}"
says 'at proofs.cpp:4 in fees'

# A header of the same size and time, and a changed environment.
write_sources
exits 0 "${cached[@]}" "${flags[@]}"
touch -r late/rate.hpp stamp && sed -i 's/= 3/= 8/' late/rate.hpp && touch -r stamp late/rate.hpp
exits 1 "${cached[@]}" "${flags[@]}"
write_sources
CPATH=late exits 0 "${cached[@]}"
echo 'constexpr int rate = 9;' >early/rate.hpp
CPATH=early exits 1 "${cached[@]}"
echo -Ilate >arguments
exits 0 "${cached[@]}" -- @arguments
echo -Iearly >arguments
exits 1 "${cached[@]}" -- @arguments

# Another assay, or another runtime.
write_sources
mkdir -p copy/bin copy/share
cp "$assay" copy/bin
cp -r "$(dirname "$assay")/../share/assay" copy/share
for part in bin/assay share/assay/ignorelist.txt; do
    assay=copy/bin/assay exits 0 "${cached[@]}" "${flags[@]}"
    echo >>"copy/$part"
    assay=copy/bin/assay exits 0 "${cached[@]}" "${flags[@]}"
    never_says cached
done

# A damaged entry is a miss, whether it is cut, emptied or altered.
sed -i 's/== 3 /== 4 /' proofs.cpp
for damage in 'truncate -s -9' 'truncate -s 0' 'sed -i s/"failed"/"proved"/'; do
    rm -rf cache
    exits 1 "${cached[@]}" "${flags[@]}"
    read -ra words <<<"$damage"
    "${words[@]}" cache/*
    exits 1 "${cached[@]}" "${flags[@]}"
    [[ $(listed '.verdict == "failed" and (.reused | not)') == tips ]] || complain "$damage went unnoticed"
done

# Runs share a cache, and do without one that cannot be written.
write_sources
rm -rf cache
for run in 1 2 3; do "$assay" verify proofs.cpp other.cpp "${flags[@]}" >"shared$run" & done
wait
for run in 1 2 3; do says '6 proved' "shared$run"; done
exits 0 "${cached[@]}" "${flags[@]}"
says '(6 cached)'
exits 0 "${cached[@]}" --cache-dir proofs.cpp/cache "${flags[@]}"
says 'going on without the cache'
