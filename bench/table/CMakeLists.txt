find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(tabulate goals.cpp main.cpp markdown.cpp results.cpp)
target_link_libraries(tabulate PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
add_test(NAME bench.table COMMAND bash ${PROJECT_SOURCE_DIR}/tests/bench/table_test.sh $<TARGET_FILE:tabulate>)

aliquot_bench_recipe(bench-table)

# This folder comes after every aliquot_benchmark.
get_property(commands GLOBAL PROPERTY ALIQUOT_BENCH_COMMANDS)
get_property(needs GLOBAL PROPERTY ALIQUOT_BENCH_DEPENDS)
aliquot_bench_recipe(bench COMMAND ${CMAKE_COMMAND} -E rm -f ${ALIQUOT_BENCH_RESULTS} ${commands} DEPENDS ${needs})
