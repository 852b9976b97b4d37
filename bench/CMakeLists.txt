find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)
find_package(fmt REQUIRED)

add_library(bench-driver OBJECT baseline.cpp kernel_bench.cpp ratio_reporter.cpp)
target_link_libraries(bench-driver PUBLIC aliquot::aliquot benchmark::benchmark Boost::headers fmt::fmt)

# Two programs, since a linker would keep only one compiler's copy of the kernel's inline functions.
add_executable(bench-kernel subject.cpp)
add_executable(bench-kernel-gcc)
aliquot_gcc_sources(bench-kernel-gcc subject.cpp)
target_link_libraries(bench-kernel PRIVATE bench-driver)
target_link_libraries(bench-kernel-gcc PRIVATE bench-driver)

add_custom_target(bench COMMAND bench-kernel COMMAND bench-kernel-gcc USES_TERMINAL VERBATIM)
