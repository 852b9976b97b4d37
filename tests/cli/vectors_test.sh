#!/usr/bin/env bash
# Checks every row of a table of splits through the command.
# Usage: vectors_test.sh PROGRAM TABLE, with a header and the tab-separated columns rule, amount, weights and parts.
set -euo pipefail
[[ -f $2 ]] || exit 77

checked=0
while IFS=$'\t' read -r rule amount weights parts _; do
    got=$("$1" split --weights "$weights" --rule "$rule" "$amount")
    [[ $got == "$parts" ]] || { echo "$amount at $weights under $rule gave $got, not $parts" && exit 1; }
    checked=$((checked + 1))
done < <(tail -n +2 "$2")

echo "$checked rows match"
((checked > 0))
