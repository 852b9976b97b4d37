#!/usr/bin/env bash
# Times what including <aliquot/aliquot.hpp> adds to a compile, against the 0.2 s that it may. Usage: include_time.sh RESULTS
set -euo pipefail
results=${1:?Usage: include_time.sh RESULTS}
include=$(dirname "$0")/../kernel/include
TIMEFORMAT='%3U %3S'

# The median CPU time of nine compiles of the text. Usage: seconds COMPILER TEXT
seconds() {
    for _ in {1..9}; do
        { time "$1" -std=c++20 -O2 "-I$include" -x c++ -c -o /dev/null - <<<"$2"; } 2>&1 || exit
    done | awk '{ print $1 + $2 }' | sort -n | sed -n 5p
}

for compiler in clang++-19 g++-12; do
    build=${compiler/clang++/clang}
    with=$(seconds $compiler '#include <aliquot/aliquot.hpp>')
    without=$(seconds $compiler '')
    awk -v build="${build/-/ }" -v with="$with" -v without="$without" 'BEGIN {
        printf "{\"row\": \"include-time\", \"case\": \"aliquot.hpp\", \"build\": \"%s\", \"ours\": %.3f, \"theirs\": 0.2}\n",
            build, with - without }' | tee -a "$results"
done
