find_package(fmt REQUIRED)

add_executable(bench-c c_bench.cpp)
target_link_libraries(bench-c PRIVATE aliquot::aliquot aliquot::c_static fmt::fmt)

add_executable(bench-c-gcc)
aliquot_gcc_sources(bench-c-gcc c_bench.cpp ../../kernel/c/aliquot.cpp)
target_link_libraries(bench-c-gcc PRIVATE fmt::fmt)

set(wheel ${CMAKE_CURRENT_BINARY_DIR}/wheel)
aliquot_benchmark(bench-interfaces
    COMMAND bench-c ${ALIQUOT_BENCH_RESULTS}
    COMMAND bench-c-gcc ${ALIQUOT_BENCH_RESULTS}
    COMMAND npm run --silent --prefix bindings/javascript bench -- ${ALIQUOT_BENCH_RESULTS}
    COMMAND /usr/bin/python3 -m pip install --quiet --no-index --find-links ${ALIQUOT_PACKAGES} --upgrade
            --root-user-action ignore --target ${wheel} aliquot==${PROJECT_VERSION}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${wheel}
            /usr/bin/python3 bench/interfaces/python_bench.py ${ALIQUOT_BENCH_RESULTS}
    COMMAND bash bench/interfaces/command_bench.sh $<TARGET_FILE:aliquot-command> ${ALIQUOT_BENCH_RESULTS}
    DEPENDS npm wheel)
