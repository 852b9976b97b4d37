#!/usr/bin/env bash
# Passes if the fuzzer fails with the complaint, and shrinks the program. Usage: misled_test.sh COMPLAINT COMMAND...
set -euo pipefail
complaint=$1
shift

status=0
output=$("$@") || status=$?
echo "$output"
test "$status" = 1
grep -q "^WRONG: .*$complaint" <<<"$output"
shrunk=$(sed -n 's/^  kept in \(.*_shrunk.cpp\)$/\1/p' <<<"$output")
test "$(wc -l <"$shrunk")" -lt "$(wc -l <"${shrunk%_shrunk.cpp}.cpp")"
