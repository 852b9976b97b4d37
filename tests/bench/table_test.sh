#!/usr/bin/env bash
# The table and the plot, from results that are made up. Usage: table_test.sh TABULATE
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/../packaging/common.sh"

# result ROW CASE OURS THEIRS [BUILD [DETAIL]]
result() { printf '{"row": "%s", "case": "%s", "ours": %s, "theirs": %s, "build": "%s", "detail": "%s"}\n' "${@:1:4}" "${5-}" "${6-}"; }

{
    result payment '2 recipients' 1 1 'g++ 12' # Measured again below.
    for count in 2 4 8 32; do
        result payment "$count recipients" 1e-9 2e-9 'g++ 12'
        result payment "$count recipients" 1e-9 "${count}5e-10" 'clang 19'
        result payment-127 "$count recipients" 1 1.999 'clang 19'
        result batch-avx2 "$count recipients" 1 6 'clang 19'
    done
    printf '\r\n'
    result c '2 recipients' 1.201 1 'clang 19' 'one call'
    result c '2 recipients' 1 1 'clang 19' batch
    result assay-cold small 0.3 0.25
    result assay-solving first 1 0.5
    result assay-solving second 1 32
    result growth-rows command 3e-7 2e-7
    result include-time aliquot.hpp 0.19 0.2 'clang 19'
    result include-time aliquot.hpp 0.21 0.2 'g++ 12'
    result cache 'a|b' 0.5 60 '' warm
} >results.jsonl
"$1" results.jsonl points.tsv >table.md

while IFS= read -r line; do
    grep -qxF -- "$line" table.md || { echo "Missing: $line" && cat table.md && exit 1; }
done <<'END'
| One payment below 2^63 | baseline | 2x | 2.50 / 2.00 | 4.50 / 2.00 | 8.50 / 2.00 | 32.5 / 2.00 | 2.00x: 1.00 ns against 2.00 ns (2 recipients, g++ 12) | yes |
| One payment of 127 bits | baseline | 1.5x; 2x from 8 | 1.99 | 1.99 | 1.99 | 1.99 | 1.99x: 1.00 s against 2.00 s (8 recipients, clang 19) | in 2 of 4 cases |
| A batch of 1000 | baseline | 10x |  |  |  |  |  | not measured |
| A batch of 1000, AVX2 alone | baseline | 5x | 6.00 | 6.00 | 6.00 | 6.00 | 6.00x: 1.00 s against 6.00 s (2 recipients, clang 19) | partly measured |
| The C library | the call in C++ | at most 1.2x its time | 1.21 |  |  |  | 1.21x: 1.20 s against 1.00 s (one call, 2 recipients, clang 19) | in 1 of 2 cases |
| `assay` on one small harness, cold | clang | at most 1.5x its time |  |  |  |  | 1.20x: 300 ms against 250 ms (small) | yes |
| `assay` solving bits and memory | best of Z3, cvc5, Boolector | 2x, geometric mean |  |  |  |  | 4.00x: 1.00 s against 4.00 s (mean of 2) | yes |
| rows | command | 200 ns | 300 ns | 1.50x |
| aliquot.hpp, clang 19 | 0.190 s | under 0.2 s | yes |
| aliquot.hpp, g++ 12 | 0.210 s | under 0.2 s | no |
| cache | warm |  |  |  |  | 120x: 500 ms against 60.0 s (a\|b) |
END

grep -qxF $'1\tOne payment of 127 bits\t1.5\t1.999\t1' points.tsv
grep -qxF $'1\tOne payment of 127 bits\t2\t1.999\t0' points.tsv
gnuplot -c "$source/bench/table/plot.gp" points.tsv plot.svg
grep -qF 'Python, a batch (not measured)' plot.svg

: >empty.jsonl
"$1" empty.jsonl points.tsv >table.md
[[ $(grep -c '| not measured |$' table.md) == 18 && $(grep -cx 'Not measured.' table.md) == 3 ]]

# refuses PROGRAM TEXT, with the results on standard input.
refuses() { ! "$1" /dev/stdin points.tsv 2>error && grep -qF -- "$2" error; }
{ result c one 1 1 && result c two 0 1; } | refuses "$1" 'line 2: a time is not above zero'
echo '{"row": "c", "case": "one", "ours": 1}' | refuses "$1" "'theirs' not found"
echo '{"row": "c", "ca' | refuses "$1" 'line 1'
