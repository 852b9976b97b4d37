#!/usr/bin/env bash
# Times assay on one small harness, from an empty cache, beside clang compiling its file.
# shellcheck source=bench/checker/timing.sh
source "$(dirname "$0")/timing.sh"

# compare CASE FILE HARNESS
compare() {
    local ours theirs
    ours=$(cold 15 "'$ASSAY' verify $2 --filter $3 -- -Ikernel/include -I.")
    theirs=$(median 15 "clang++-19 -std=c++20 -c $2 -o '$work/object.o' -Ikernel/include -I. -Ichecker/include")
    record assay-cold "$1" "$ours" "$theirs"
}

compare 'a fee function' bench/checker/fee.cpp fee
compare 'with the kernel' proofs/complete/split_part.cpp part_exact
