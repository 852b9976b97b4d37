add_test(NAME package.library COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh)

if(ALIQUOT_BUILD_CHECKER)
    add_test(NAME package.cpack COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cpack_test.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(package.cpack PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

    file(GLOB proofs ${PROJECT_SOURCE_DIR}/proofs/fast/*.cpp ${PROJECT_SOURCE_DIR}/proofs/full/*.cpp)
    add_test(NAME package.single_header_proofs
        COMMAND assay verify ${proofs} -- -I${PROJECT_BINARY_DIR}/single -I${PROJECT_SOURCE_DIR})
endif()
