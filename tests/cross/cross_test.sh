#!/usr/bin/env bash
# Runs the kernel on AArch64 and on a bare Cortex-M4 under QEMU, and measures it on the M4. Usage: cross_test.sh
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/../packaging/common.sh"
here=$source/tests/cross
# shellcheck source=tests/cross/targets.sh
source "$here/targets.sh"

common=(-O2 -Wall -Wextra -Werror -Wno-psabi "-I$source/kernel/include")
mapfile -t library_flags <"$source/kernel/c/flags.txt"

# check_kernel RUN COMPILER... builds each test with the compiler and `link_flags`, and passes it to RUN.
check_kernel() {
    local run=$1 compile=("${@:2}" "${common[@]}")
    echo "${*:2}"
    "${compile[@]}" -std=c++20 "${library_flags[@]}" -c "$source/kernel/c/aliquot.cpp" -o library.o
    "${compile[@]}" -std=c++20 -ffreestanding -fno-exceptions -c "$source/tests/kernel/freestanding.cpp" -o freestanding.o
    for test in calls_test vectors_test; do
        "${compile[@]}" -x c -std=c99 -c "$source/tests/c/$test.c" -o $test.o
    done
    for test in freestanding calls_test vectors_test; do
        "${@:2}" "${link_flags[@]}" $test.o library.o -o $test
        "$run" $test "$vectors"
    done
}

on_aarch64() { timeout 600 qemu-aarch64 "./$1" "${@:2}"; }
on_cortex_m4() {
    timeout 600 qemu-system-arm -M mps2-an386 -display none -kernel "$1" -semihosting-config "enable=on,arg=$1,arg=$2"
}

link_flags=(-static)
for compiler in aarch64-linux-gnu-g++ 'clang++-19 --target=aarch64-linux-gnu'; do
    read -ra words <<<"$compiler"
    check_kernel on_aarch64 "${words[@]}"
    [[ $(aarch64-linux-gnu-objdump -d library.o) =~ umull[[:space:]]+v ]]
done

gtest=/usr/src/googletest/googletest
aarch64-linux-gnu-g++ -std=c++20 "-I$source/kernel/include" "-I$source" -isystem $gtest/include -isystem $gtest -static \
    $gtest/src/gtest-all.cc $gtest/src/gtest_main.cc "$source"/tests/kernel/{split,rules}_test.cpp -o examples 2>log ||
    { cat log && false; }
on_aarch64 examples --gtest_brief=1 2>log

link_flags=(--specs=rdimon.specs -T "$here/cortex_m4.ld")
check_kernel on_cortex_m4 arm-none-eabi-gcc "${cortex_m4[@]}"

# measure FILE OPTIMISATION ROOTS leaves the size of those functions with all that they need in `bytes`.
measure() {
    local compile=(arm-none-eabi-gcc "${cortex_m4[@]}" "${common[@]}" "$2") roots
    "${compile[@]}" -std=c++20 "${library_flags[@]}" -fcallgraph-info=su -c "$1" -o measured.o
    mapfile -t roots < <(arm-none-eabi-nm --defined-only --just-symbols measured.o | grep "$3" | sed 's/^/-Wl,-u,/')
    "${compile[@]}" -nostartfiles -Wl,--gc-sections,-e,0 "${roots[@]}" measured.o -o measured
    bytes=$(arm-none-eabi-size measured | awk 'NR == 2 { print $1 + $2 }')
    echo "$(basename "$1") at $2: $bytes bytes of code"
    # The deepest library call is the 64-bit division, with 48 bytes.
    awk -v roots="$3" -v library=48 -f "$here/worst_stack.awk" measured.ci | sort -n
}
measure "$source/kernel/c/aliquot.cpp" -Os ^aliquot_
example_in processors.md cpp >example.cpp
for level in -Os -O2; do
    measure example.cpp $level ^plain_split
    ((bytes > 0 && bytes <= 2048))
done
