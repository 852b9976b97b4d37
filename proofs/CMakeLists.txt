# assay.toml holds each tier's files and options. A recipe leaves its results in reports/RECIPE.json and .csv.
function(add_proof_tier recipe tier)
    set(report ${PROJECT_BINARY_DIR}/reports/${recipe})
    add_custom_target(${recipe}
        COMMAND assay verify --tier ${tier} --json ${report}.json --csv ${report}.csv
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        USES_TERMINAL VERBATIM)
endfunction()

add_proof_tier(verify fast)
add_proof_tier(verify-full full)
add_proof_tier(verify-complete complete)
