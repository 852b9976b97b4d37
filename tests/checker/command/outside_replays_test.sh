#!/usr/bin/env bash
# Each failure among the outside cases replays.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cases=$checkout/../shared/cases
[[ -d $cases ]] || exit 77
for name in language undefined vacuity; do
    exits 1 verify "$cases/$name.cpp" --timeout 30 --loop-limit 50 --replay replays
done
for script in replays/*.sh; do
    ! sh "$script" >output 2>&1 || complain "$script passed"
    grep -qE 'Sanitizer|runtime error|replay: a check is false' output || complain "$script failed for another reason"
    echo "$script fails natively"
done
