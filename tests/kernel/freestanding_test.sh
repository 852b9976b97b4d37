#!/usr/bin/env bash
# The kernel builds freestanding under strict warnings, needs only mem* and the compiler's runtime, and runs.
# Usage: freestanding_test.sh COMPILER FLAGS...
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

allowed='^(mem(cpy|move|set|cmp)|__cpu_(model|features2|indicator_init)|__u?(divti3|divmodti4|modti3)|_GLOBAL_OFFSET_TABLE_)$'
variants=(-O0 -Os -O2 '-O2 -U__SIZEOF_INT128__')
[[ $(uname -m) != x86_64 ]] || variants+=('-O2 -mno-sse')

for variant in "${variants[@]}"; do
    echo "$variant"
    read -ra flags <<<"$variant"
    "$@" "${flags[@]}" -ffreestanding -fno-exceptions -fno-rtti -Wpedantic -Wconversion -Wsign-conversion -Wshadow \
        -Wold-style-cast -c "$(dirname "$0")/freestanding.cpp" -o "$work/kernel.o"
    nm --undefined-only --just-symbols "$work/kernel.o" >"$work/symbols"
    if grep -vE "$allowed" "$work/symbols"; then
        echo "The kernel needs the symbols above." >&2
        exit 1
    fi
    "$1" "$work/kernel.o" -o "$work/program"
    "$work/program"
done
