# Breaks a copy of the kernel with each mutant in turn, and fails unless the paired proof comes out `failed`.
#
#   cmake -DASSAY=PROGRAM -DMUTANTS=FILE.json -DWORK=FOLDER -DREPORT=FILE.json -P mutation/run.cmake
cmake_minimum_required(VERSION 3.25)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

function(copy_kernel_with_fault folder header find replace)
    file(REMOVE_RECURSE "${folder}")
    file(COPY "${root}/kernel/include" DESTINATION "${folder}")
    set(path "${folder}/include/aliquot/${header}")
    file(READ "${path}" text)
    string(FIND "${text}" "${find}" first)
    string(FIND "${text}" "${find}" last REVERSE)
    if(first EQUAL -1 OR NOT first EQUAL last)
        message(FATAL_ERROR "${header} must hold this exactly once: ${find}")
    endif()
    string(REPLACE "${find}" "${replace}" text "${text}")
    file(WRITE "${path}" "${text}")
endfunction()

# The verdict is read from the results, since `vacuous` has the same exit status as `failed`.
function(run_proof folder proofs harness verdict_variable)
    execute_process(
        COMMAND "${ASSAY}" verify "${root}/proofs/${proofs}" --filter "${harness}" --json "${folder}/results.json"
                -- "-I${folder}/include" "-I${root}"
        OUTPUT_FILE "${folder}/output.txt" ERROR_FILE "${folder}/output.txt")
    set(${verdict_variable} "no result" PARENT_SCOPE)
    if(EXISTS "${folder}/results.json")
        file(READ "${folder}/results.json" results)
        string(JSON name ERROR_VARIABLE missing GET "${results}" results 0 name)
        if(name STREQUAL harness)
            string(JSON verdict GET "${results}" results 0 verdict)
            set(${verdict_variable} "${verdict}" PARENT_SCOPE)
        endif()
    endif()
endfunction()

file(REMOVE "${REPORT}")
file(READ "${MUTANTS}" mutants)
string(JSON count LENGTH "${mutants}")
math(EXPR last_index "${count} - 1")
set(report [[{"mutants": []}]])
set(caught 0)

foreach(index RANGE ${last_index})
    foreach(field name header find replace proofs by)
        string(JSON mutant_${field} GET "${mutants}" ${index} ${field})
    endforeach()
    set(folder "${WORK}/${mutant_name}")
    copy_kernel_with_fault("${folder}" "${mutant_header}" "${mutant_find}" "${mutant_replace}")
    run_proof("${folder}" "${mutant_proofs}" "${mutant_by}" verdict)

    if(verdict STREQUAL "failed")
        set(outcome caught)
        math(EXPR caught "${caught} + 1")
    elseif(verdict STREQUAL "proved")
        set(outcome survived)
    else()
        set(outcome unknown)
    endif()
    message(STATUS "${mutant_name}: ${outcome} (${mutant_by}: ${verdict})")
    string(JSON report SET "${report}" mutants ${index}
           "{\"name\": \"${mutant_name}\", \"outcome\": \"${outcome}\", \"by\": \"${mutant_by}\"}")
endforeach()

file(WRITE "${REPORT}" "${report}\n")
set(summary "${caught} of ${count} mutants caught. Each one's output is in ${WORK}/NAME/output.txt")
if(NOT caught EQUAL count)
    message(FATAL_ERROR "${summary}")
endif()
message(STATUS "${summary}")
