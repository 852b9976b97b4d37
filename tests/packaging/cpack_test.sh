#!/usr/bin/env bash
# Packs a build, and uses the .deb and the tarball outside the checkout. Usage: cpack_test.sh BUILD_FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
build=$1

cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/*.deb deb
[[ $(dpkg-deb --field packages/*.deb Depends) == *libcsv3* ]]
mkdir tarball && tar -xf packages/*.tar.gz -C tarball --strip-components 1

cat >proof.cpp <<'EOF'
#include <aliquot/aliquot.hpp>
#include <assay/assay.hpp>
ASSAY_PROOF(proof_half) {
    const auto amount = assay::any<std::uint64_t>();
    assay::check(*aliquot::split_part(amount, 5000) == amount / 2);
}
EOF

for prefix in "$work/deb/usr" "$work/tarball"; do
    # Nothing may lead back to the build folder, which a user does not have.
    if grep -rlF "$build" "$prefix"; then false; fi
    run_vectors "$prefix/bin/aliquot"
    cc "$source/tests/c/vectors_test.c" -I"$prefix/include" "$(find "$prefix" -name libaliquot.a)" -o c
    ./c "$vectors"
    "$prefix/bin/assay" verify proof.cpp --no-cache -- -I"$prefix/include"
    [[ $(PATH=/nowhere "$prefix/bin/assay" verify proof.cpp 2>&1 || true) == *install*clang-19* ]]

    for name in aliquot assay; do
        [[ $("$prefix/bin/$name" --version) =~ ^$name\ [0-9] ]]
        [[ -s $prefix/share/man/man1/$name.1.gz ]]
    done
    [[ $(zcat "$prefix/share/man/man1/aliquot-split.1.gz") == *'\-\-weights'* ]]
    [[ $(zcat "$prefix/share/man/man1/assay-verify.1.gz") == *'\-\-timeout'* ]]

    # shellcheck source=packaging/completion.bash
    source "$prefix/share/bash-completion/completions/assay"
    completion_of() {
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _aliquot_complete "$prefix/bin/$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"
    }
    [[ $(completion_of aliquot ref) == refund && $(completion_of assay verify --timeo) == --timeout ]]
    [[ $(completion_of aliquot split --rule mo) == monotone ]]
done
