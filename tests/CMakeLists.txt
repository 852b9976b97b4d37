find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(kernel)

add_executable(model-tests model/ledger_test.cpp)
target_include_directories(model-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(model-tests PRIVATE aliquot::aliquot GTest::gtest_main)
gtest_discover_tests(model-tests TEST_PREFIX model.)

add_test(NAME command.split COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cli/split_test.sh $<TARGET_FILE:aliquot-command>)
add_test(NAME command.outside_vectors
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cli/vectors_test.sh $<TARGET_FILE:aliquot-command>
            ${PROJECT_SOURCE_DIR}/../shared/data/split-vectors.tsv)
set_tests_properties(command.outside_vectors PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME mutation.runner COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/mutation/runner_test.sh ${PROJECT_SOURCE_DIR})
