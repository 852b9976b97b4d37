#!/usr/bin/env bash
# Sourced by each test of the assay command, whose arguments are the program and the checkout.
set -euo pipefail
assay=$1
export checkout=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export ASSAY_CACHE_DIR=$work/cache
# Debian's own, which sees the modules of its packages.
export python=/usr/bin/python3

complain() {
    printf 'FAILED at line %s: %s\n%s\n' "${BASH_LINENO[-2]}" "$1" "$(cat output)"
    exit 1
}

# Runs assay, which must end with this status. Its output is kept for `says`.
exits() {
    local expected=$1 status=0
    shift
    "$assay" "$@" >output 2>&1 || status=$?
    ((status == expected)) || complain "assay $* ended with $status, not $expected"
}

says() { grep -qF -- "$1" "${2:-output}" || complain "missing from ${2:-output}: $1"; }
never_says() { ! grep -qF -- "$1" output || complain "should not appear: $1"; }

# Builds and runs the replay that the last run printed, which must fail with this text.
replays() {
    ! bash -c "$(sed -n 's/^ *replay: //p' output)" >replayed 2>&1 || complain "the replay passed: $(cat replayed)"
    grep -qE -- "$1" replayed || complain "the replay did not say $1: $(cat replayed)"
}

# Writes a source file from standard input, after the header.
harnesses() { { echo '#include <assay/assay.hpp>' && cat; } >"$1"; }
