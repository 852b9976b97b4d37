#!/usr/bin/env bash
# Uses each part of a package. Usage: installed_test.sh PREFIX
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
prefix=$1
export PATH=$prefix/bin:$PATH HOME=$work ASSAY_CACHE_DIR=$work/cache

run_vectors aliquot
cc "$source/tests/c/vectors_test.c" -I"$prefix/include" "$(find "$prefix" -name libaliquot.a)" -o c
./c "$vectors"

# The vector needs assay's runtime, and `auto` its generator.
cat >proof.cpp <<'EOF'
#include <aliquot/aliquot.hpp>
#include <assay/assay.hpp>
#include <vector>
ASSAY_PROOF(proof_half) {
    const std::vector amounts{assay::any<std::uint64_t>()};
    assay::check(*aliquot::split_part(amounts[0], 5000) == amounts[0] / 2);
}
ASSAY_PROOF(proof_wrong) { assay::check(assay::any<int>() != 1234); }
EOF
echo 'int negated(int value) { return -value; }' >plain.cpp
# Prints what a run says, which must end with the status of a failed proof.
refuted() {
    local status=0
    "$@" || status=$?
    ((status == 1))
}
refuted assay verify proof.cpp -- -I"$prefix/include" >said
grep -E '^proved +proof_half' said
grep -E '^failed +proof_wrong' said
refuted assay auto plain.cpp >said
grep -e -2147483648 said
[[ $(PATH=/nowhere "$prefix/bin/assay" verify plain.cpp 2>&1 || true) == *install*clang-19* ]]

for name in aliquot assay; do
    [[ $("$name" --version) =~ ^$name\ [0-9] && -s $prefix/share/man/man1/$name.1.gz ]]
done
[[ $(zcat "$prefix/share/man/man1/aliquot-split.1.gz") == *'\-\-weights'* ]]
[[ $(zcat "$prefix/share/man/man1/assay-verify.1.gz") == *'\-\-timeout'* ]]

# Each of these prints what its shell makes of the last word.
in_bash() {
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/$1"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    "_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
in_fish() { fish --no-config -c "source $prefix/share/fish/vendor_completions.d/$1.fish; complete -C '$*'" | cut -f 1; }
in_zsh() { zsh -f "$source/tests/packaging/press_tab.zsh" "$prefix/share/zsh/vendor-completions" "$*"; }

for shell in bash fish zsh; do
    [[ $(in_$shell aliquot ref) == refund ]]
    [[ $(in_$shell aliquot split --rule mon) == monotone ]]
    [[ $(in_$shell assay verify --timeo) == --timeout?(=) ]]
    [[ $(in_$shell assay verify --engine int) == integer ]]
done
