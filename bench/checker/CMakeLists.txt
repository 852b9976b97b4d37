set(run ${CMAKE_COMMAND} -E env ASSAY=$<TARGET_FILE:assay> RESULTS=${ALIQUOT_BENCH_RESULTS})
aliquot_benchmark(bench-checker
    COMMAND ${run} bench/checker/cold_bench.sh
    COMMAND ${run} bench/checker/growth_bench.sh
    COMMAND ${run} bench/checker/complete_bench.sh ${CMAKE_CURRENT_BINARY_DIR}/earlier
    DEPENDS assay)
aliquot_benchmark(bench-runner COMMAND ${run} bench/checker/runner_bench.sh DEPENDS assay)
