#!/usr/bin/env bash
# A project that adds this one as a subdirectory gets the kernel, and no package is looked for.
# Usage: kernel_only_test.sh SOURCE_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/CMakeLists.txt" <<EOF
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
foreach(search find_package find_program find_library find_path)
    function(\${search})
        message(FATAL_ERROR "Looked for \${ARGV}")
    endfunction()
endforeach()
add_subdirectory("$1" aliquot)
add_executable(consumer "$1/examples/split_payment.cpp")
target_link_libraries(consumer PRIVATE aliquot::aliquot)
EOF
cmake -S "$work" -B "$work/build" -G Ninja
cmake --build "$work/build"
[[ $("$work/build/consumer") == "33 33 34" ]]
