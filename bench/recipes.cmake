# Every benchmark appends to one file of results, which bench/table prints.
set(ALIQUOT_BENCH_RESULTS ${PROJECT_BINARY_DIR}/reports/bench.jsonl CACHE INTERNAL "")

# A target that runs any commands from the root of the checkout, then prints and plots all results so far.
function(aliquot_bench_recipe name)
    set(reports ${PROJECT_BINARY_DIR}/reports)
    cmake_host_system_information(RESULT processor QUERY PROCESSOR_DESCRIPTION)
    add_custom_target(${name}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${reports}
        ${ARGN}
        COMMAND tabulate ${ALIQUOT_BENCH_RESULTS} ${reports}/bench-points.tsv
        COMMAND gnuplot -c bench/table/plot.gp ${reports}/bench-points.tsv ${reports}/bench.svg
        COMMAND ${CMAKE_COMMAND} -E echo
        COMMAND ${CMAKE_COMMAND} -E echo "Processor: ${processor}. Plot: ${reports}/bench.svg"
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        USES_TERMINAL VERBATIM)
endfunction()

# aliquot_benchmark(NAME COMMAND ... [COMMAND ...] [DEPENDS TARGET...]): a recipe, and one part of `bench`.
function(aliquot_benchmark name)
    cmake_parse_arguments(part "" "" DEPENDS ${ARGN})
    aliquot_bench_recipe(${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY ALIQUOT_BENCH_COMMANDS
        COMMAND ${CMAKE_COMMAND} -E echo "Running ${name}" ${part_UNPARSED_ARGUMENTS})
    set_property(GLOBAL APPEND PROPERTY ALIQUOT_BENCH_DEPENDS ${part_DEPENDS})
endfunction()
