# The runtime is compiled to LLVM bitcode, which assay links into each program that it checks.
find_program(ASSAY_CLANG clang++-19 REQUIRED)
find_program(LLVM_LINK llvm-link-19 REQUIRED)

function(add_bitcode output)
    set(pieces)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM name)
        set(piece ${CMAKE_CURRENT_BINARY_DIR}/${name}.piece.bc)
        add_custom_command(OUTPUT ${piece}
            COMMAND ${ASSAY_CLANG} -std=c++20 -O0 -fno-builtin -fno-discard-value-names -Xclang -disable-llvm-passes
                    -D_GLIBCXX_ASSERTIONS -Wall -Wextra -Werror -I${CMAKE_CURRENT_SOURCE_DIR}/../include
                    -c -emit-llvm -MD -MF ${piece}.d ${source} -o ${piece}
            DEPENDS ${source} DEPFILE ${piece}.d VERBATIM)
        list(APPEND pieces ${piece})
    endforeach()
    add_custom_command(OUTPUT ${output} COMMAND ${LLVM_LINK} ${pieces} -o ${output} DEPENDS ${pieces} VERBATIM)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/svcomp.cpp)
add_bitcode(${ASSAY_RESOURCES}/runtime.bc ${sources})
add_bitcode(${ASSAY_RESOURCES}/svcomp.bc ${CMAKE_CURRENT_SOURCE_DIR}/svcomp.cpp)
# Code for another target gets only this much.
add_custom_command(OUTPUT ${ASSAY_RESOURCES}/failures.bc
    COMMAND ${CMAKE_COMMAND} -E copy failures.piece.bc ${ASSAY_RESOURCES}/failures.bc
    DEPENDS ${ASSAY_RESOURCES}/runtime.bc VERBATIM)
configure_file(ignorelist.txt ${ASSAY_RESOURCES}/ignorelist.txt COPYONLY)
add_custom_target(assay_runtime DEPENDS ${ASSAY_RESOURCES}/runtime.bc ${ASSAY_RESOURCES}/svcomp.bc
                                        ${ASSAY_RESOURCES}/failures.bc)
