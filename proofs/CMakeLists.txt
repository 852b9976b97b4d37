# A tier is a folder of proof files. Its recipe leaves the results in reports/RECIPE.json.
function(add_proof_tier recipe folder)
    file(GLOB files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_custom_target(${recipe}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/reports
        COMMAND assay verify ${files} --json ${PROJECT_BINARY_DIR}/reports/${recipe}.json -- -Ikernel/include -I.
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        USES_TERMINAL VERBATIM)
endfunction()

add_proof_tier(verify fast)
add_proof_tier(verify-full full)
add_proof_tier(verify-complete complete)
