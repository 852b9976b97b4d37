# The [mutate] table of assay.toml says which mutants these are.
function(add_mutation_recipe recipe)
    add_custom_target(${recipe}
        COMMAND assay mutate --json ${PROJECT_BINARY_DIR}/reports/${recipe}.json
                --html ${PROJECT_BINARY_DIR}/reports/${recipe}.html ${ARGN}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        USES_TERMINAL VERBATIM)
endfunction()

add_mutation_recipe(verify-mutants)
add_mutation_recipe(verify-mutants-sample --sample 32)
