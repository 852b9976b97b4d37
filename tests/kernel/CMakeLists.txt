find_package(Boost REQUIRED)
find_package(rapidcheck REQUIRED)

set(sources batch_test.cpp oracle_test.cpp rules_oracle_test.cpp rules_test.cpp split_test.cpp)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

add_executable(kernel-tests-default ${sources})

add_executable(kernel-tests-gcc)
aliquot_gcc_sources(kernel-tests-gcc ${sources})

add_executable(kernel-tests-sanitized ${sources})
target_compile_options(kernel-tests-sanitized PRIVATE -O0 ${sanitizers})
target_link_options(kernel-tests-sanitized PRIVATE ${sanitizers})
set_target_properties(kernel-tests-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

foreach(variant default gcc sanitized)
    target_link_libraries(kernel-tests-${variant} PRIVATE aliquot::aliquot Boost::headers GTest::gtest_main rapidcheck)
    gtest_discover_tests(kernel-tests-${variant} TEST_PREFIX kernel.${variant}. NO_PRETTY_VALUES)
endforeach()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_executable(kernel-tests-narrow narrow_test.cpp)
    target_link_libraries(kernel-tests-narrow PRIVATE aliquot::aliquot GTest::gtest_main)
    gtest_discover_tests(kernel-tests-narrow TEST_PREFIX kernel.)
endif()

foreach(name GCC CLANG)
    string(TOLOWER ${name} label)
    set(compile ${ALIQUOT_${name}} ${ALIQUOT_KERNEL_FLAGS})
    add_test(NAME kernel.${label}.compile_time_rules
        COMMAND ${compile} -fsyntax-only ${CMAKE_CURRENT_SOURCE_DIR}/compile_time_rules.cpp)
    add_test(NAME kernel.${label}.freestanding
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/freestanding_test.sh ${compile})
endforeach()

add_test(NAME kernel.needs_no_dependency
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/kernel_only_test.sh ${PROJECT_SOURCE_DIR})
