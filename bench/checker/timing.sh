# shellcheck shell=bash
# What the checker's benchmarks share. They run from the root of the checkout, with ASSAY and RESULTS set.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export ASSAY_CACHE_DIR=$work/cache LC_ALL=C

# median RUNS COMMAND [OPTION...] prints its median seconds. The command must succeed.
median() {
    hyperfine --shell=none --style=none --runs="$1" --export-json="$work/times.json" "${@:3}" "$2" 2>"$work/log" ||
        { cat "$work/log" >&2 && exit 1; }
    jq '.results[0].median' "$work/times.json"
}

# The same from an empty cache.
cold() { median "$1" "$2" --prepare="rm -rf '$ASSAY_CACHE_DIR'"; }

# record ROW CASE OURS THEIRS [DETAIL], where the times may be sums in jq's syntax.
record() {
    jq -cn --arg row "$1" --arg case "$2" --arg detail "${5:-}" \
        "{\$row, \$detail, \$case, ours: ($3), theirs: ($4)}" >>"$RESULTS"
}
