#!/usr/bin/env bash
# Measures what the cache saves, and how a run's time and memory grow with its suite.
# shellcheck source=bench/checker/timing.sh
source "$(dirname "$0")/timing.sh"

suite_of() {
    echo '#include <assay/assay.hpp>'
    for ((index = 1; index <= $1; ++index)); do
        echo "static unsigned step_$index(unsigned x) { return x % $((index + 1)) + $index; }"
        echo "ASSAY_PROOF(proof_$index) { assay::check(step_$index(assay::any<unsigned>()) <= $((2 * index))); }"
    done
}

# compare CASE RUNS ARGUMENTS leaves the seconds of a cold run in `first`.
compare() {
    local again
    first=$(cold "$2" "'$ASSAY' verify $3")
    again=$(median 9 "'$ASSAY' verify $3")
    record cache 'an unchanged rerun' "$again" "$first" "$1"
}

compare 'the fast tier' 3 '--tier fast'
compare "the ledger's payouts" 1 'proofs/complete/payout.cpp --filter _n0 -- -Ikernel/include -I.'
declare -A seconds kibibytes
for count in 500 5000; do
    suite_of $count >"$work/suite.cpp"
    compare "$count harnesses of one line" 3 "'$work/suite.cpp' --csv '$work/results.csv' --json '$work/results.json'"
    seconds[$count]=$first
    env time -f %M -o "$work/usage" "$ASSAY" verify "$work/suite.cpp" --no-cache >/dev/null
    kibibytes[$count]=$(<"$work/usage")
done
record growth-harnesses 'assay, from 500' "${seconds[5000]} / 5000" "${seconds[500]} / 500"
echo "The largest process takes $((kibibytes[500] / 1024)) MiB for 500 harnesses, and $((kibibytes[5000] / 1024)) for 5000."
