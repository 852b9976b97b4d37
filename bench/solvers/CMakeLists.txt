add_executable(compare-solvers compare_solvers.cpp)
target_link_libraries(compare-solvers PRIVATE assay_verify)

add_custom_target(bench-solvers
    COMMAND compare-solvers $<TARGET_FILE:assay> ${CMAKE_CURRENT_BINARY_DIR}/queries ${PROJECT_SOURCE_DIR}/../shared/cases
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS assay
    USES_TERMINAL VERBATIM)
