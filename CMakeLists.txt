cmake_minimum_required(VERSION 3.25)
project(Aliquot VERSION 0.1.0 LANGUAGES CXX)

option(ALIQUOT_BUILD_TOOLS "Build more than the kernel: commands, tests, benchmarks and proofs" ${PROJECT_IS_TOP_LEVEL})
option(ALIQUOT_BUILD_CHECKER "Among the tools, build assay and run the proofs" ON)
option(ALIQUOT_INSTALL "Add the rules that install the headers and the C library" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT ALIQUOT_BUILD_TOOLS)
    add_subdirectory(kernel)
    return()
endif()

enable_language(C)
set(CMAKE_CXX_FLAGS_RELEASE -O2) # Assertions stay on: a checker that is wrong must stop.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(ALIQUOT_WARNINGS -Wall -Wextra -Werror)
add_compile_options(${ALIQUOT_WARNINGS})

set(CMAKE_CTEST_ARGUMENTS --output-on-failure --no-tests=error)
enable_testing()

include(cmake/compilers.cmake)
include(bench/recipes.cmake)
set(ALIQUOT_PACKAGES ${PROJECT_BINARY_DIR}/packages)

add_subdirectory(kernel)
add_subdirectory(cli)
add_subdirectory(bindings)
add_subdirectory(examples)
add_subdirectory(tests)
add_subdirectory(bench)
add_subdirectory(bench/interfaces)
set(programs aliquot-command)

if(ALIQUOT_BUILD_CHECKER)
    add_subdirectory(checker)
    add_subdirectory(tests/checker)
    add_subdirectory(bench/checker)
    add_subdirectory(bench/contracts)
    add_subdirectory(bench/libraries)
    add_subdirectory(bench/solvers)
    add_subdirectory(proofs)
    add_subdirectory(mutation)
    list(APPEND programs assay)
endif()

set_target_properties(${programs} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(bench/table)
add_subdirectory(packaging)
add_subdirectory(tests/packaging)

add_custom_target(lint
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/lint ${PROJECT_BINARY_DIR}
    DEPENDS npm-tools
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    USES_TERMINAL VERBATIM)
