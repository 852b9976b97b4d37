#!/usr/bin/env bash
# Times the command against a mawk script on ten million rows, with the same output.
# Usage: command_bench.sh PROGRAM RESULTS
set -euo pipefail
export LC_ALL=C
program=$1 results=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mawk 'BEGIN {
    srand(1)
    print "id,date,customer,amount,reference"
    for (row = 1; row <= 10000000; row++)
        printf "%d,2026-%02d-%02d,customer %d,%s%.2f,INV-%d\n", row, 1 + row % 12, 1 + row % 28, rand() * 99999,
            rand() < 0.05 ? "-" : "", 1 + rand() * rand() * 5000, row
}' >"$work/rows.csv"

# shellcheck disable=SC2016 # The dollar signs are awk's.
script='NR == 1 { print $0 ",part_1,part_2,part_3"; next }
{
    cents = int($4 * 100 + ($4 < 0 ? -0.5 : 0.5))
    a = int(cents * 7000 / 10000); b = int(cents * 2500 / 10000)
    printf "%s,%.2f,%.2f,%.2f\n", $0, a / 100, b / 100, (cents - a - b) / 100
}'

# run NAME COMMAND... leaves its user and system seconds, and a checksum of its output.
TIMEFORMAT='%3U %3S'
run() { { time "${@:2}" 2>&3; } 3>&2 2>"$work/$1.time" | cksum >"$work/$1.sum"; }

# record ROW CASE OURS ROWS THEIRS ROWS gives each side's seconds for one row.
record() {
    paste "$work/$3.time" "$work/$5.time" | mawk -v row="$1" -v name="$2" -v ours="$4" -v theirs="$6" '{
        printf "{\"row\": \"%s\", \"case\": \"%s\", \"ours\": %g, \"theirs\": %g}\n",
            row, name, ($1 + $2) / ours, ($3 + $4) / theirs
    }' >>"$results"
}

split=("$program" split --shares '7000,2500,500' --decimals 2 --quiet --input)
head -n 1000001 "$work/rows.csv" >"$work/tenth.csv"
run mawk mawk -F , "$script" "$work/rows.csv"
run aliquot "${split[@]}" "$work/rows.csv"
run tenth "${split[@]}" "$work/tenth.csv"
cmp "$work/mawk.sum" "$work/aliquot.sum"
record command 'each row' aliquot 10000000 mawk 10000000
record growth-rows 'aliquot split, from a million' aliquot 10000000 tenth 1000000
