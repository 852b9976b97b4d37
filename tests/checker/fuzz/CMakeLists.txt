find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The sources in target/ are compiled by the fuzzer, with the programs that it generates.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(assay-fuzz ${sources})
target_link_libraries(assay-fuzz PRIVATE assay_support fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(assay-fuzz PRIVATE
    FUZZ_CLANG="${ALIQUOT_CLANG}" FUZZ_TARGET_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/target")
# Its time goes to the compiler and the checker, so optimising it would only slow the build.
target_compile_options(assay-fuzz PRIVATE -O0)

set(fuzz $<TARGET_FILE:assay-fuzz> --assay $<TARGET_FILE:assay>)

add_custom_target(fuzz-checker COMMAND ${fuzz} --folder full --count 10000 -- --timeout 5 USES_TERMINAL VERBATIM)
add_dependencies(fuzz-checker assay assay-fuzz)

# Too few programs for the shares of the full run, and how many are decided in time depends on the machine.
add_test(NAME fuzz.quick COMMAND ${fuzz} --folder quick --count 100 --min-decided 85 --min-share 25 -- --timeout 1)

# With a flag that changes what is a fault, the checker really is wrong. The fuzzer must say so, and shrink the program.
function(add_misled_test name complaint)
    add_test(NAME fuzz.${name}
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/misled_test.sh ${complaint} ${fuzz} --folder ${name}
                --seed 81 --count 10 --engine auto --shrink-limit 1 -- --timeout 5 ${ARGN})
endfunction()
add_misled_test(a_false_proof_is_noticed "proved, but natively failed" -- -fwrapv)
add_misled_test(a_false_failure_is_noticed "failed, but natively proved" --check-unsigned-wrap)
