#!/usr/bin/env bash
# Follows docs/tutorial.md: saves each C++ block under the name on its first line, runs each command, and looks for
# each line of its output. There, "..." is any text and a time is any time.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

PATH=$(dirname "$assay"):$PATH
block='' file='' commands=0
while IFS= read -r line; do
    if [[ $line == '```'* ]]; then
        block=${line#'```'} file=''
    elif [[ $block == cpp ]]; then
        [[ -n $file ]] || { file=${line#// } && : >"$file"; }
        printf '%s\n' "$line" >>"$file"
    elif [[ $block == console && $line == '$ '* ]]; then
        bash -c "${line#$ }" >output 2>&1 </dev/null || true
        commands=$((commands + 1))
    elif [[ $block == console ]]; then
        pattern=$(sed -E 's/[][\\*$^()+?{}|]/\\&/g; s/\.\.\./.*/g; s/[0-9]+\.[0-9]+ s/[0-9.]+ s/' <<<"$line")
        grep -qxE -- "$pattern" output || complain "the tutorial's line is missing: $line"
    fi
done <"$checkout/docs/tutorial.md"
((commands >= 5)) || complain "only $commands commands were found"
