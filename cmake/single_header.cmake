# Writes the kernel as one header, with each file in the place where it is first included.
# Usage: cmake -DINCLUDE=FOLDER -DOUTPUT=FILE -DVERSION=NUMBER -P single_header.cmake
cmake_minimum_required(VERSION 3.25)

function(expand header result)
    set(${result} "" PARENT_SCOPE)
    get_property(seen GLOBAL PROPERTY seen_${header})
    if(seen)
        return()
    endif()
    set_property(GLOBAL PROPERTY seen_${header} TRUE)

    file(READ ${INCLUDE}/${header} rest)
    string(REPLACE "#pragma once\n" "" rest "${rest}")
    set(text "")
    while(rest MATCHES "#include <(aliquot/[^>]+)>[^\n]*\n")
        string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
        string(LENGTH "${CMAKE_MATCH_0}" length)
        string(SUBSTRING "${rest}" 0 ${start} before)
        math(EXPR end "${start} + ${length}")
        string(SUBSTRING "${rest}" ${end} -1 rest)
        expand(${CMAKE_MATCH_1} included)
        string(APPEND text "${before}${included}")
    endwhile()
    set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

expand(aliquot/aliquot.hpp text)
file(WRITE ${OUTPUT} "// Aliquot ${VERSION}, generated from kernel/include.\n#pragma once\n\n${text}")
