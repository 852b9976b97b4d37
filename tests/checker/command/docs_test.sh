#!/usr/bin/env bash
# Follows each page of the docs that has a C++ block with a file's name on its first line: saves such blocks, runs each
# command, and looks for each line of its output. There, "..." is any text and a time is any time.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

PATH=$(dirname "$assay"):$PATH
export ALIQUOT=$checkout
file_name='^(//|#) ([-./[:alnum:]_]+\.[a-z]+)$'

follow() {
    local line block='' file='' is_first='' commands=0 pattern
    while IFS= read -r line; do
        if [[ $line == '```'* ]]; then
            block=${line#'```'} file='' is_first=yes
            continue
        elif [[ $is_first && $block && $line =~ $file_name ]]; then
            file=${BASH_REMATCH[2]}
            mkdir -p "$(dirname "$file")" && echo "$line" >"$file"
        elif [[ $file ]]; then
            printf '%s\n' "$line" >>"$file"
        elif [[ $block == console && $line == '$ '* ]]; then
            bash -c "${line#$ }" >output 2>&1 </dev/null || true
            commands=$((commands + 1))
        elif [[ $block == console ]]; then
            pattern=$(sed -E 's/[][\\*$^()+?{}|]/\\&/g; s/\.\.\./.*/g; s/[0-9]+\.[0-9]+ s/[0-9.]+ s/' <<<"$line")
            grep -qxE -- "$pattern" output || complain "$1 has a line that is not printed: $line"
        fi
        is_first=''
    done <"$1"
    ((commands > 0)) || complain "$1 runs none of its files"
    if [[ -d .github ]] && command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml; fi
}

mapfile -t pages < <(grep -lE '^// [-[:alnum:]_]+\.[ch]pp$' "$checkout"/docs/*.md)
[[ ${pages[*]} == *tutorial.md* ]] || complain 'the tutorial was not found'
for page in "${pages[@]}"; do
    (mkdir "$(basename "$page")" && cd "$(basename "$page")" && follow "$page")
done
