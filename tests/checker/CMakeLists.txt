find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(checker-tests unit/expression.cpp unit/engines_test.cpp unit/integer_test.cpp unit/linear_test.cpp unit/terms_test.cpp
                             unit/workers_test.cpp)
target_link_libraries(checker-tests PRIVATE assay_verify assay_llvm GTest::gtest_main)
gtest_discover_tests(checker-tests TEST_PREFIX checker. NO_PRETTY_VALUES)

add_executable(expect-verdicts expect_verdicts.cpp)
target_link_libraries(expect-verdicts PRIVATE assay_verify)

# Checks each harness of the file against its `// expect:` line. A file that is not there is skipped.
function(expect_verdicts name file)
    add_test(NAME checker.${name}
             COMMAND expect-verdicts $<TARGET_FILE:assay> ${file} ${CMAKE_CURRENT_BINARY_DIR}/${name}.json ${ARGN})
    set_tests_properties(checker.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    expect_verdicts(programs.${name} ${program} --timeout 30)
    if(name MATCHES "^(soundness|library|fuzz)_")
        expect_verdicts(programs.${name}.unmerged ${program} --timeout 30 --merge alike)
    endif()
endforeach()

set(cases ${PROJECT_SOURCE_DIR}/../shared/cases)
foreach(name arithmetic bits)
    expect_verdicts(cases.${name} ${cases}/${name}.cpp --timeout 10)
endforeach()
foreach(name language undefined vacuity)
    expect_verdicts(cases.${name} ${cases}/${name}.cpp --timeout 30)
endforeach()

file(GLOB programs CONFIGURE_DEPENDS auto/*.c auto/*.cpp)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    expect_verdicts(auto.${name} ${program} auto --timeout 30)
endforeach()
expect_verdicts(cases.auto ${cases}/auto.cpp auto --bounded-arguments --timeout 30)

file(GLOB scripts CONFIGURE_DEPENDS command/*_test.sh)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME checker.command.${name} COMMAND bash ${script} $<TARGET_FILE:assay> ${PROJECT_SOURCE_DIR})
    set_tests_properties(checker.command.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(fuzz)
add_subdirectory(runtime)
