#!/usr/bin/env bash
# assay mutate: each kind of change, and each outcome.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cat >money.hpp <<'EOF'
#pragma once
inline int larger(int a, int b) { return a < b ? b : a; }
inline long discount(long price) {
    if (price >= 1000) return price - 5;
    return price;
}
inline int unproved(int x) { return x / 2; }
template <class T> T gap(T from, T to) { return to - from; }
inline long spread(int low, int high, bool strict) {
    if (strict && high < low) return 0;
    long total = gap<long>(low, high);
    total *= 2;
    return total;
}
// Its loop never ends if the divisor is one.
inline int settle(unsigned char left) {
    while (left != 0) left /= 2;
    return left;
}
inline int first_multiple(int step) {
    int found = 0;
    for (int each = 1; each < 9; ++each) {
        if (each % step == 0) {
            found = each;
            break;
        }
    }
    return found;
}
EOF
harnesses proofs.cpp <<'EOF'
#include "money.hpp"
ASSAY_PROOF(is_larger) {
    const auto a = assay::any<int>(), b = assay::any<int>();
    assay::check(larger(a, b) == (a > b ? a : b));
}
ASSAY_PROOF(never_dearer) {
    const auto price = assay::any<long>();
    assay::check(discount(price) <= price);
}
ASSAY_PROOF(spreads) {
    const auto low = assay::any<int>(), high = assay::any<int>();
    const auto strict = assay::any<bool>();
    assay::check(spread(low, high, strict) == (strict && high < low ? 0 : 2 * (long{high} - low)));
}
ASSAY_PROOF(stops) { assay::check(first_multiple(3) == 3); }
ASSAY_PROOF(settles) { assay::check(settle(assay::any<unsigned char>()) == 0); }
EOF
cp money.hpp untouched.hpp
mutate=(mutate proofs.cpp --change money.hpp --loop-limit 10)

exits 0 "${mutate[@]}" --list
cp output listing
# The name of the mutant on that line that makes that change.
named() { grep -F "money.hpp:$1	$2" listing | cut -f1 | head -1 | grep . || complain "no mutant $2 on line $1"; }
# outcome STATUS OUTCOME LINE CHANGE [OPTION...]
outcome() {
    local name
    name=$(named "$3" "$4")
    exits "$1" "${mutate[@]}" --only "$name" --json mutants.json "${@:5}"
    [[ $(jq -r '[.mutants[].outcome] | join(" ")' mutants.json) == "$2" ]] || complain "$4 on line $3 is not $2"
}

outcome 0 caught 2 '< -> >='
says '"by": "is_larger"' mutants.json
outcome 0 caught 8 '- -> +'
outcome 0 caught 10 '&& -> ||'
outcome 0 caught 10 'strict && high < low -> false'
outcome 0 caught 11 'long -> int'
outcome 0 caught 11 'low, high -> high, low'
outcome 0 caught 12 'total *= 2 -> (void)0'
outcome 0 caught 12 '2 -> 1'
outcome 0 caught 25 'break -> (void)0'
outcome 0 equivalent 2 '< -> <='
outcome 1 survived 4 '>= -> >' --html page.html
says '-    if (price >= 1000) return price - 5;'
says '+    if (price > 1000) return price - 5;'
says 'price (long) = 1000'
says 'price &#62; 1000' page.html
outcome 1 survived 7 '/ -> *'
says 'no harness reaches it'
outcome 3 unknown 17 '2 -> 1' --timeout 0.3
says 'settles is unknown'
cmp money.hpp untouched.hpp

# An exemption needs a reason, and never hides a catch.
threshold=$(named 4 '>= -> >')
echo "[{\"name\": \"$threshold\", \"reason\": \"Marketing owns this figure\"}, {\"name\": \"$(named 8 '- -> +')\", \"reason\": \"None\"}]" >exempt.json
outcome 0 exempt 4 '>= -> >' --exempt exempt.json
says 'Marketing owns this figure'
outcome 0 caught 8 '- -> +' --exempt exempt.json
echo "[{\"name\": \"$threshold\", \"reason\": \" \"}]" >exempt.json
exits 2 "${mutate[@]}" --exempt exempt.json
says 'gives no reason'

# Names outlive edits elsewhere, and a sample depends only on its seed.
sed -i '1a // A new line.' money.hpp
exits 0 "${mutate[@]}" --list
[[ $(cut -f1 output) == "$(cut -f1 listing)" ]] || complain 'the names changed'
cp untouched.hpp money.hpp
exits 0 "${mutate[@]}" --list --sample 6 --seed 1
cut -f1 output | sort >sample
(($(wc -l <sample) == 6)) || complain 'the sample has another size'
for shard in 1/2 2/2; do "$assay" "${mutate[@]}" --list --sample 6 --seed 1 --shard $shard; done | cut -f1 | sort | cmp - sample
exits 0 "${mutate[@]}" --list --sample 6 --seed 2
! cut -f1 output | sort | cmp -s - sample || complain 'the seed changes nothing'

# by_hand STATUS FIND REPLACE HARNESS
by_hand() {
    jq -n --arg find "$2" --arg replace "$3" --arg by "$4" '[{name: "own", file: "money.hpp", $find, $replace, $by}]' >named.json
    exits "$1" mutate proofs.cpp --named named.json
}
by_hand 0 'price - 5' 'price + 5' never_dearer
says 'caught      own by never_dearer'
by_hand 1 'price - 5' 'price + 5' is_larger
by_hand 3 'price - 5' 'price -' never_dearer
says 'it does not compile'
by_hand 2 'return' '' never_dearer
says 'exactly once'
by_hand 2 'price - 5' 'price + 5' nobody
says 'no such harness'

exits 2 mutate proofs.cpp
exits 2 mutate proofs.cpp --change untouched.hpp
says 'neither among the sources nor included'
echo 'ASSAY_PROOF(wrong) { assay::check(larger(1, 2) == 1); }' >>proofs.cpp
exits 2 "${mutate[@]}"
says 'must pass on the unchanged code'

# A harness may call one that is not being tried.
harnesses proofs.cpp <<'END'
#include "money.hpp"
ASSAY_PROOF(inner) { assay::check(unproved(8) == 4); }
ASSAY_PROOF(outer) { inner(); }
END
by_hand 0 'x / 2' 'x / 3' outer

# No temporary file outlives a run that is killed while clang runs.
mkdir temporary
mkfifo held.hpp
echo '#include "held.hpp"' >>proofs.cpp
TMPDIR=$PWD/temporary "$assay" "${mutate[@]}" >output 2>&1 &
exec 3>held.hpp
[[ -n $(find temporary -type f) ]] || complain 'the compilation has no temporary file'
kill -9 $!
exec 3>&-
for _ in {1..300}; do
    if rmdir temporary 2>/dev/null; then break; fi
    sleep 0.1
done
[[ ! -e temporary ]] || complain 'temporary files were left'
