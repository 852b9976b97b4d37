add_test(NAME docs.links COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/links_test.sh ${PROJECT_SOURCE_DIR})
add_test(NAME docs.readme
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/readme_test.sh ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR})
