#!/usr/bin/env bash
# Times the command against a mawk script on ten million rows, with the same output. Usage: command_bench.sh PROGRAM
set -euo pipefail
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

# run NAME COMMAND... leaves its processor seconds and a checksum of its output.
run() { command time -f '%U %S' -o "$work/$1.time" "${@:2}" | cksum >"$work/$1.sum"; }
run mawk mawk -F , "$script" "$work/rows.csv"
run aliquot "$1" split --shares 7000,2500,500 --input "$work/rows.csv" --decimals 2 --quiet
cmp "$work/mawk.sum" "$work/aliquot.sum"
paste "$work/aliquot.time" "$work/mawk.time" | mawk '{
    printf "The command, ten million rows: %.2f s against %.2f for mawk, %.1fx\n", $1 + $2, $3 + $4, ($3 + $4) / ($1 + $2)
}'
