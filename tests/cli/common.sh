# Shared by the command's tests, which take the program as their first argument and end with `finish`.
# shellcheck shell=bash
set -uo pipefail
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
exec </dev/null
failures=0

# shellcheck disable=SC2034
greatest=170141183460469231731687303715884105727 least=-170141183460469231731687303715884105728

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $1"
    failures=$((failures + 1))
}

# expect STATUS OUTPUT MESSAGE_PART ARGUMENTS... gives the program this function's standard input.
# An OUTPUT of '*' is any. With no MESSAGE_PART, nothing may go to standard error.
expect() {
    local status=$1 output=$2 message=$3
    shift 3
    "$program" "$@" >out 2>err
    local got=$?
    if [[ $got != "$status" || ($output != '*' && $(<out) != "$(printf '%b' "$output")") ]] ||
        [[ $(<err) != *"$message"* || (-z $message && -s err) ]]; then
        fail "aliquot $* exited with $got"
        head -c 2000 out err
    fi
}

finish() { ((failures == 0)); }
