# The kernel is tested and measured under both of its compilers, from one build folder.
find_program(ALIQUOT_GCC NAMES g++-12 g++ REQUIRED)
find_program(ALIQUOT_CLANG NAMES clang++-19 clang++ REQUIRED)

set(ALIQUOT_KERNEL_FLAGS -std=c++20 ${ALIQUOT_WARNINGS} -I${PROJECT_SOURCE_DIR}/kernel/include)

# Adds sources to a target, compiled by g++ at plain -O2 whichever compiler builds the rest.
function(aliquot_gcc_sources target)
    foreach(source IN LISTS ARGN)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/${source}.gcc.o)
        add_custom_command(OUTPUT ${object}
            COMMAND ${ALIQUOT_GCC} ${ALIQUOT_KERNEL_FLAGS} -O2 -MD -MF ${object}.d
                    -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${object}
            DEPENDS ${source}
            DEPFILE ${object}.d
            VERBATIM)
        target_sources(${target} PRIVATE ${object})
    endforeach()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
