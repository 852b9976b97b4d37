set(command $<TARGET_FILE:aliquot-command>)
foreach(name split rules table)
    add_test(NAME command.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${command})
endforeach()
add_test(NAME command.docs COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.sh ${command} ${PROJECT_SOURCE_DIR})

add_test(NAME command.vectors COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/vectors_test.sh ${command} ${ALIQUOT_VECTORS})
add_test(NAME command.outside_vectors
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/vectors_test.sh ${command}
            ${PROJECT_SOURCE_DIR}/../shared/data/split-vectors.tsv)
set_tests_properties(command.outside_vectors PROPERTIES SKIP_RETURN_CODE 77)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    set(instruments -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    add_executable(fuzz-parsers fuzz_parsers.cpp)
    target_link_libraries(fuzz-parsers PRIVATE aliquot-parsers)
    target_compile_options(fuzz-parsers PRIVATE -O0 ${instruments})
    set_target_properties(fuzz-parsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_options(fuzz-parsers PRIVATE ${instruments})

    file(GLOB seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/*)
    list(JOIN seeds , seeds)
    set(fuzz fuzz-parsers -seed_inputs=${seeds} -max_len=300)
    add_test(NAME command.fuzz COMMAND ${fuzz} -seed=1 -runs=30000)
    add_custom_target(fuzz-command COMMAND ${fuzz} -max_total_time=300 USES_TERMINAL)
endif()
