#!/usr/bin/env bash
# Checks assay's verdicts for each other target, then proves the kernel as compiled for it.
# Usage, from the checkout: verify_targets.sh ASSAY REPORTS_FOLDER
set -euo pipefail
assay=$1 reports=$2
# shellcheck source=tests/cross/targets.sh
source "$(dirname "$0")/targets.sh"
mkdir -p "$reports"

# shellcheck disable=SC2016 # The dollar signs are jq's.
wrong_verdicts='.results[] | (.name | split("_")[0] | sub("narrow"; $narrow)) as $due | select(.verdict != $due) | .name'

for target in aarch64 cortex-m4 wasm32; do
    choose_target $target
    report=$reports/verify-targets-$target.json
    verify() {
        "$assay" verify "$@" --target "$triple" --json "$report" -- "${flags[@]}" -I. -Ikernel/include \
            -Xclang -fexperimental-max-bitint-width=256
    }

    rm -f "$report"
    verify tests/cross/target_verdicts.cpp >/dev/null || true
    narrow=$([[ $target == aarch64 ]] && echo proved || echo failed)
    wrong=$(jq -r --arg narrow "$narrow" "$wrong_verdicts" "$report")
    [[ -z $wrong ]] || { echo "Wrong verdicts for $target: $wrong" && exit 1; }

    echo "$target"
    files=(proofs/targets/*.cpp proofs/complete/{c_calls,c_refusals,fees,shares}.cpp)
    if [[ $target == cortex-m4 ]]; then
        flags+=(-include proofs/targets/narrow_amount.hpp)
        verify "${files[@]}"
    else
        verify "${files[@]}" proofs/complete/{refusals,split,split_part}.cpp
        report=$reports/verify-targets-$target-rules.json
        verify proofs/complete/{rules,histories}.cpp --filter _64_bits_n03
    fi
done
