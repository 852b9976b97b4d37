#!/usr/bin/env bash
# Checks the rows of an outside table that use the `last` rule and weights that scale to whole shares.
# Usage: vectors_test.sh PROGRAM TABLE, with tab-separated columns rule, amount, weights and parts.
set -euo pipefail
[[ -f $2 ]] || exit 77

checked=0
while IFS=$'\t' read -r rule amount weights parts _; do
    [[ $rule == last ]] || continue
    total=$((${weights//,/+}))
    shares=()
    for weight in ${weights//,/ }; do
        ((weight > 0 && weight * 10000 % total == 0)) || continue 2
        shares+=($((weight * 10000 / total)))
    done
    got=$("$1" split --shares "$(IFS=, && echo "${shares[*]}")" "$amount")
    [[ $got == "$parts" ]] || { echo "$amount at $weights gave $got, not $parts" && exit 1; }
    checked=$((checked + 1))
done <"$2"

echo "$checked rows match"
((checked > 0))
