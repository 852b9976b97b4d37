#!/usr/bin/env bash
# Measures what the cache saves, and how a run grows with its suite. Usage, from the checkout: runner_bench.sh ASSAY
set -euo pipefail
assay=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export ASSAY_CACHE_DIR=$work/cache LC_ALL=C

# Prints the seconds, the CPU seconds and the largest process's MiB of a run whose summary must hold the first argument.
measure() {
    local summary=$1 start=$EPOCHREALTIME
    shift
    env time -f '%U %S %M' -o "$work/usage" "$assay" verify "$@" >"$work/output"
    local end=$EPOCHREALTIME
    grep -q -- "$summary" "$work/output" || { tail "$work/output" >&2 && exit 1; }
    awk -v start="$start" -v end="$end" '{ print end - start, $1 + $2, $3 / 1024 }' "$work/usage"
}

# Each is the run of median length among three.
cold() { for _ in 1 2 3; do rm -rf "$ASSAY_CACHE_DIR" && measure 'proved$' "$@"; done | sort -g | sed -n 2p; }
warm() { for _ in 1 2 3; do measure 'cached)$' "$@"; done | sort -g | sed -n 2p; }

row() {
    local name=$1 first again
    shift
    first=$(cold "$@")
    again=$(warm "$@")
    awk -v name="$name" '{ printf "%-16s %8.3f %8.2f %8.0f %8.3f %7.0fx\n", name, $1, $2, $3, $4, $1 / $4 }' <<<"$first $again"
}

generate() {
    echo '#include <assay/assay.hpp>'
    for ((index = 1; index <= $1; ++index)); do
        echo "static unsigned step_$index(unsigned x) { return x % $((index + 1)) + $index; }"
        echo "ASSAY_PROOF(proof_$index) { assay::check(step_$index(assay::any<unsigned>()) <= $((2 * index))); }"
    done
}

echo "$(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -1), $(nproc) jobs"
printf '%-16s %8s %8s %8s %8s %8s\n' Suite 'Cold s' 'CPU s' MiB 'Warm s' Ratio
row 'the fast tier' --tier fast
for count in 500 5000; do
    generate $count >"$work/suite.cpp"
    row "$count harnesses" "$work/suite.cpp" --csv "$work/results.csv" --json "$work/results.json"
done
