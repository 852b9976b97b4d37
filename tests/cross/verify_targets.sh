#!/usr/bin/env bash
# Checks assay's verdicts for each other target, then proves the kernel as compiled for it.
# Usage, from the checkout: verify_targets.sh ASSAY EXPECT_VERDICTS REPORTS_FOLDER [TARGET...]
set -euo pipefail
assay=$1 expect_verdicts=$2 reports=$3 targets=("${@:4}")
((${#targets[@]})) || targets=(aarch64 cortex-m4 wasm32)
# shellcheck source=tests/cross/targets.sh
source "$(dirname "$0")/targets.sh"
mkdir -p "$reports"
verdicts=$(mktemp)
trap 'rm -f "$verdicts"' EXIT

on_shares=(proofs/targets/shares.cpp proofs/complete/{c_calls,c_limits,c_refusals,fees,fee_members,refusals,shares}.cpp)
on_weights=(proofs/complete/{cutoff,histories,rules,steps,trees,weight_batches,weight_refusals}.cpp)
# These name 128-bit types, or a size_t as `unsigned long`.
not_for_m4=(proofs/complete/{contracts,integers,long_lists,split,split_part,tree_limits}.cpp)
# That leaves 1, 2, 3, 8 and 32 recipients. A tree's number is its shape.
other_counts='!(*_tree_shape)_n@(0[4-79]|[12]?|3[01])'

check_verdicts() {
    local narrow=failed wrong program
    [[ $target != aarch64 ]] || narrow=proved
    : >"$verdicts"
    "$assay" verify tests/cross/target_verdicts.cpp --json "$verdicts" --target "$triple" -- "${flags[@]}" >/dev/null ||
        (($? == 1))
    # shellcheck disable=SC2016 # The dollar signs are jq's.
    wrong=$(jq -r --arg narrow $narrow '.results[] | (.name | split("_")[0] | sub("narrow"; $narrow)) as $due
        | select(.verdict != $due) | .name' "$verdicts")
    [[ -z $wrong ]] || { echo "Wrong verdicts for $target: $wrong" && exit 1; }
    for program in tests/checker/programs/soundness_{exact_results,pointer_widths}.cpp; do
        "$expect_verdicts" "$assay" "$program" "$verdicts" --target "$triple" -- "${flags[@]}" | sed -n '/^WRONG/p'
    done
}

# prove REPORT FILE_OR_OPTION...
prove() {
    echo "$1"
    "$assay" verify "${@:2}" --skip "$other_counts" --merge all --timeout 180 --json "$reports/verify-targets-$1.json" \
        --target "$triple" -- "${flags[@]}" -I. -Ikernel/include -Xclang -fexperimental-max-bitint-width=256
}

for target in "${targets[@]}"; do
    choose_target "$target"
    check_verdicts
    if [[ $target != cortex-m4 ]]; then
        files=("${on_shares[@]}" "${on_weights[@]}" "${not_for_m4[@]}")
        [[ $target != wasm32 ]] || files+=(proofs/complete/small_batches.cpp)
        prove "$target" "${files[@]}"
        continue
    fi
    # Every harness is in 64 bits there, so those that say so would only repeat others.
    flags+=(-include proofs/targets/narrow_amount.hpp)
    prove "$target" "${on_shares[@]}" --skip '*_64_bits*'
    # Validation needs no quotient's value, and is far quicker on the code itself than through the contracts.
    prove "$target-validation" proofs/complete/weight_refusals.cpp --filter _weights_validation_
    flags+=(-include proofs/targets/limb_contracts.hpp)
    prove "$target-weights" "${on_weights[@]}" --skip '*_64_bits*' --skip '*_weights_validation_*'
done
