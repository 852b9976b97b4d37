add_custom_target(test-cross COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cross_test.sh USES_TERMINAL VERBATIM)

if(ALIQUOT_BUILD_CHECKER)
    add_custom_target(verify-targets
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/verify_targets.sh $<TARGET_FILE:assay>
                $<TARGET_FILE:expect-verdicts> ${PROJECT_BINARY_DIR}/reports
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        USES_TERMINAL VERBATIM)
endif()
