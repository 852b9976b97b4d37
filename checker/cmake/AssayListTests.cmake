# Run by ctest, with the variables that assay_add_proofs wrote.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(assay_list_tests)
    foreach(list assay_files assay_includes assay_definitions)
        list(REMOVE_ITEM ${list} "")
        list(REMOVE_DUPLICATES ${list})
    endforeach()
    list(TRANSFORM assay_includes PREPEND -I)
    list(TRANSFORM assay_definitions PREPEND -D)
    set(arguments ${assay_files} ${assay_proofs_OPTIONS} -- ${assay_includes} ${assay_definitions} ${assay_proofs_FLAGS})
    execute_process(COMMAND "${assay_program}" verify --list ${arguments} WORKING_DIRECTORY "${assay_folder}"
                    OUTPUT_VARIABLE listing ERROR_QUIET RESULT_VARIABLE status)
    # One test then shows why, and fails.
    if(NOT status EQUAL 0)
        add_test("${assay_prefix}" "${assay_program}" verify ${arguments})
        set_tests_properties("${assay_prefix}" PROPERTIES WORKING_DIRECTORY "${assay_folder}" LABELS assay)
        return()
    endif()
    # A name may hold brackets, so the lines are not made a list.
    while(listing MATCHES "^([^\t]*)\t[^\n]*\n")
        set(name "${CMAKE_MATCH_1}")
        string(LENGTH "${CMAKE_MATCH_0}" length)
        string(SUBSTRING "${listing}" ${length} -1 listing)
        add_test("${assay_prefix}.${name}" "${assay_program}" verify --jobs 1 --harness "${name}" ${arguments})
        set_tests_properties("${assay_prefix}.${name}" PROPERTIES WORKING_DIRECTORY "${assay_folder}" LABELS assay)
    endwhile()
endfunction()

assay_list_tests()
cmake_policy(POP)
