# Each program runs natively, on the real libraries, and records what it observes. assay then runs it on the runtime,
# and must prove that it observes the same.
function(add_comparison name program transcript)
    add_test(NAME runtime.${name}
        COMMAND assay verify ${CMAKE_CURRENT_SOURCE_DIR}/${program}.cpp --entry main --check-leaks --no-cache --timeout 120
                -- -DTRANSCRIPT=<${CMAKE_CURRENT_BINARY_DIR}/${transcript}.txt>)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    # The same compiler as assay's, so that both runs evaluate in the same order. No call may be folded away.
    add_custom_command(OUTPUT ${name}.txt
        COMMAND ${ASSAY_CLANG} -std=c++20 -O0 -fno-builtin ${ALIQUOT_WARNINGS} ${source} -o ${name}
        COMMAND ./${name} ${name}.txt
        DEPENDS ${source} observe.hpp VERBATIM)
    list(APPEND transcripts ${name}.txt)
    add_comparison(${name} ${name} ${name})
endforeach()
add_custom_target(runtime_transcripts ALL DEPENDS ${transcripts})

add_comparison(a_difference_is_noticed list hashing)
set_tests_properties(runtime.a_difference_is_noticed PROPERTIES PASS_REGULAR_EXPRESSION "a check is false")
