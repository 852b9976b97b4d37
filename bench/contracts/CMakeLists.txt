add_custom_target(bench-contracts
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/contracts_bench.sh $<TARGET_FILE:assay>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS assay
    USES_TERMINAL VERBATIM)
