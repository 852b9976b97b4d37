# Each program runs natively, on the real libraries, and records what it observes. assay then runs it on the runtime,
# and must prove that it observes the same.
function(add_comparison name program transcript)
    add_test(NAME runtime.${name}
        COMMAND assay verify ${CMAKE_CURRENT_SOURCE_DIR}/${program}.cpp --entry main --check-leaks --timeout 120
                -- -DTRANSCRIPT=<${CMAKE_CURRENT_BINARY_DIR}/${transcript}.txt>)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(runtime-${name} ${source})
    # The calls must reach the libraries, and not be folded away.
    target_compile_options(runtime-${name} PRIVATE -O0 -fno-builtin -fsized-deallocation)
    add_custom_command(TARGET runtime-${name} POST_BUILD COMMAND runtime-${name} ${name}.txt VERBATIM)
    add_comparison(${name} ${name} ${name})
endforeach()

add_comparison(a_difference_is_noticed list hashing)
set_tests_properties(runtime.a_difference_is_noticed PROPERTIES PASS_REGULAR_EXPRESSION "a check is false")
