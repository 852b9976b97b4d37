#!/usr/bin/env bash
# Times composed proofs through contracts and inlined, in one run. Usage, from the checkout: contracts_bench.sh ASSAY
set -euo pipefail
assay=$1
results=$(mktemp)
trap 'rm -f "$results"' EXIT

# Status 3 is a proof that ran out of time. The table allows that only of an inlined one, and gives a lower bound.
"$assay" verify bench/contracts/composed.cpp --no-cache --jobs 1 --merge all --timeout 60 --json "$results" \
    -- -Ikernel/include -I. >/dev/null || (($? == 3))

sed -n '/^model name/ { s/.*: //p; q }' /proc/cpuinfo
jq --raw-output '
    def figure: . * 100 | round / 100;
    INDEX(.results[]; .name) as $by_name
    | "| Steps | Through contracts | Their own proofs | Inlined | Ratio | Ratio, counting their proofs |",
      "|---|---:|---:|---:|---:|---:|",
      (.results | sort_by(.name)[] | select(.name | endswith("_through_contracts"))
       | if .verdict != "proved" then error("\(.name) is \(.verdict)") else . end
       | (.name | rtrimstr("_through_contracts")) as $steps
       | $by_name[$steps + "_inlined"] as $inlined
       | (if $inlined.verdict == "proved" then ""
          elif $inlined.reason | startswith("time ran out") then "over "
          else error("\($inlined.name): \($inlined.reason)") end) as $over
       | ([$by_name[.contracts[]].seconds] | add) as $own
       | "| \($steps | gsub("_"; " ")) | \(.seconds | figure) s | \($own | figure) s"
         + " | \($over)\($inlined.seconds | figure) s | \($over)\($inlined.seconds / .seconds | figure)x"
         + " | \($over)\($inlined.seconds / (.seconds + $own) | figure)x |")' "$results"
