#!/usr/bin/env bash
# Times the complete tier beside that of an earlier commit, under that commit's own assay, which is built in the folder.
# shellcheck source=bench/checker/timing.sh
source "$(dirname "$0")/timing.sh"
earlier=$1
commit=90723bd

if ! git cat-file -e "$commit" 2>/dev/null; then
    echo "This checkout lacks commit $commit, so verify-complete is not timed."
    exit
fi
if [[ ! -x $earlier/build/bin/assay ]]; then
    mkdir -p "$earlier"
    git archive "$commit" | tar -x -C "$earlier"
    cmake -S "$earlier" -B "$earlier/build" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 >/dev/null
    cmake --build "$earlier/build" --target assay
fi

ours=$(cold 1 "'$ASSAY' verify --tier complete")
theirs=$(cd "$earlier" && cold 1 "build/bin/assay verify --tier complete")
record verify-complete "against $commit" "$ours" "$theirs"
