find_package(GTest REQUIRED)
include(GoogleTest)

set(ALIQUOT_VECTORS ${CMAKE_CURRENT_SOURCE_DIR}/vectors/splits.tsv CACHE INTERNAL "The splits that every interface is tested on")

add_subdirectory(c)
add_subdirectory(cli)
add_subdirectory(cross)
add_subdirectory(docs)
add_subdirectory(kernel)

add_executable(model-tests model/ledger_test.cpp)
target_include_directories(model-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(model-tests PRIVATE aliquot::aliquot GTest::gtest_main)
gtest_discover_tests(model-tests TEST_PREFIX model.)
