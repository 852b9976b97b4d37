#!/usr/bin/env bash
# An outside CMake project runs its proofs through ctest.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

mkdir -p 'my shop'/{api,private,rates}
cd 'my shop'
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.20)
project(Shop CXX)
enable_testing()
include("$(dirname "$assay")/../share/assay/cmake/AssayProofs.cmake")
add_compile_definitions(FLOOR=1)
add_library(rates INTERFACE)
target_include_directories(rates INTERFACE \$<BUILD_INTERFACE:\${PROJECT_SOURCE_DIR}/rates>)
target_compile_definitions(rates INTERFACE "RATE=(2 + 1)")
add_library(fees fee.cpp)
target_include_directories(fees PUBLIC api PRIVATE private)
target_link_libraries(fees PUBLIC rates)
assay_add_proofs(fees SOURCES proofs.cpp TARGETS fees OPTIONS --timeout 20 FLAGS -DEXPECTED=7)
EOF
echo 'int fee(int amount);' >api/fee.hpp
echo 'constexpr int rate = RATE;' >rates/rate.hpp
echo 'constexpr int least = FLOOR;' >private/least.hpp
printf '#include <%s.hpp>\n' fee rate least >fee.cpp
echo 'int fee(int amount) { return amount * rate + least; }' >>fee.cpp
harnesses proofs.cpp <<<$'#include <fee.hpp>\nASSAY_PROOF(small) { assay::check(fee(2) == EXPECTED); }'
cmake -S . -B build -G Ninja >output 2>&1 || complain 'cmake failed'

ctest --test-dir build >output 2>&1 || complain 'ctest failed'
says 'fees.small ...'
says '0 tests failed out of 1'
echo 'ASSAY_PROOF(small_or_not) { fee(assay::any<int>()); }' >>proofs.cpp
! ctest --test-dir build --output-on-failure -L assay >output 2>&1 || complain 'a failure passed'
says '1 tests failed out of 2'
says 'a multiplication overflows'
echo 'broken' >>proofs.cpp
! ctest --test-dir build --output-on-failure >output 2>&1 || complain 'a file that does not compile passed'
says 'proofs.cpp does not compile'
