add_custom_target(bench-auto
                  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/survey.sh $<TARGET_FILE:assay>
                          ${PROJECT_BINARY_DIR}/reports/libraries
                  USES_TERMINAL VERBATIM)
