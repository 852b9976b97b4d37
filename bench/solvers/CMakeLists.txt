add_executable(compare-solvers compare_solvers.cpp rivals.cpp)
target_link_libraries(compare-solvers PRIVATE assay_verify assay_store)

aliquot_benchmark(bench-solvers
    COMMAND compare-solvers $<TARGET_FILE:assay> ${CMAKE_CURRENT_BINARY_DIR}/work ${PROJECT_SOURCE_DIR}/../shared/cases
            ${ALIQUOT_BENCH_RESULTS}
    DEPENDS assay)
