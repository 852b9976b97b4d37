add_custom_target(verify-mutants
    COMMAND ${CMAKE_COMMAND} -DASSAY=$<TARGET_FILE:assay> -DMUTANTS=${CMAKE_CURRENT_SOURCE_DIR}/mutants.json
            -DWORK=${CMAKE_CURRENT_BINARY_DIR} -DREPORT=${PROJECT_BINARY_DIR}/reports/verify-mutants.json
            -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake
    DEPENDS assay
    USES_TERMINAL VERBATIM)
