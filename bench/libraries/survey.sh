#!/usr/bin/env bash
# Runs `assay auto` on three of Debian's libraries, replays each failure natively, and prints the table of docs/auto.md.
# Usage: survey.sh ASSAY FOLDER [LIBRARY...]. It fails if a library misses a target.
set -euo pipefail
assay=$1
reports=$2
shift 2
here=$(dirname "$0")
least_functions=50 least_harnessed=80 least_decided=70

survey() {
    local name=$1 source=$2 headers=$3 status=0
    shift 3
    rm -rf "${reports:?}/$name"
    mkdir -p "$reports/$name"
    "$assay" auto "$here/$source" --include-path "$headers" --bounded-arguments --timeout 30 --jobs 1 --no-cache \
        --json "$reports/$name.json" --replay "$reports/$name" -- "$@" >"$reports/$name.txt" || status=$?
    ((status == 0 || status == 1 || status == 3)) || exit "$status"
}

count() { jq "[.results[] | select($2)] | length" "$reports/$1.json"; }

# A replay counts if it was built, and then a sanitizer, an assertion or an exception stopped it.
count_replays() {
    local script shown=0
    for script in "$reports/$1"/*.sh; do
        if ! sh "$script" >"$script.log" 2>&1 && [[ -x ${script%.sh} ]]; then
            shown=$((shown + 1))
        else
            echo "$1: the sanitizers see nothing in $script" >&2
        fi
        rm -f "${script%.sh}" "${script%.sh}".*.o
    done
    echo "$shown"
}

row() {
    local all harnessed proved failed
    all=$(count "$1" true)
    harnessed=$(count "$1" '.verdict != "skipped"')
    proved=$(count "$1" '.verdict == "proved"')
    failed=$(count "$1" '.verdict == "failed"')
    local harnessed_share=$((100 * harnessed / all)) decided_share=$((100 * (proved + failed) / harnessed))
    echo "| $1 | $all | $harnessed ($harnessed_share%) | $((proved + failed)) ($decided_share%) | $proved | $failed |" \
        "$(count_replays "$1") |"
    ((all >= least_functions && harnessed_share >= least_harnessed && decided_share >= least_decided))
}

(($#)) || set -- libdivide xxhash utfcpp
echo '| Library | Functions | With a harness | Decided | Proved | Failed | Replay fails |'
echo '|---|---|---|---|---|---|---|'
missed=0
for library in "$@"; do
    case $library in
    libdivide) survey libdivide libdivide.cpp /usr/include/libdivide.h -fdelayed-template-parsing ;;
    xxhash) survey xxhash xxhash.c /usr/include/xxhash.h ;;
    utfcpp) survey utfcpp utfcpp.cpp /usr/include/utf8cpp ;;
    *) echo "there is no library named $library" >&2 && exit 2 ;;
    esac
    row "$library" || missed=1
done
exit "$missed"
