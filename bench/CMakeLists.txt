find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)
find_package(fmt REQUIRED)

add_library(bench-driver OBJECT driver.cpp ratio_reporter.cpp)
target_link_libraries(bench-driver PUBLIC aliquot::aliquot benchmark::benchmark Boost::headers fmt::fmt)

add_library(bench-kernel-work OBJECT baseline.cpp kernel_bench.cpp)
add_library(bench-rules-work OBJECT rules_bench.cpp)
target_include_directories(bench-rules-work PRIVATE ${PROJECT_SOURCE_DIR})

# Two programs for each, since a linker would keep only one compiler's copy of the kernel's inline functions.
add_library(bench-subject STATIC subject.cpp)
add_library(bench-subject-gcc STATIC)
aliquot_gcc_sources(bench-subject-gcc subject.cpp)
target_link_libraries(bench-subject PRIVATE aliquot::aliquot)

set(runs)
foreach(name kernel rules)
    target_link_libraries(bench-${name}-work PRIVATE bench-driver)
    foreach(suffix "" -gcc)
        add_executable(bench-${name}${suffix})
        target_link_libraries(bench-${name}${suffix} PRIVATE bench-${name}-work bench-driver bench-subject${suffix})
        list(APPEND runs COMMAND bench-${name}${suffix} ${ALIQUOT_BENCH_RESULTS})
    endforeach()
endforeach()

aliquot_benchmark(bench-cpp ${runs} COMMAND bash bench/include_time.sh ${ALIQUOT_BENCH_RESULTS})
