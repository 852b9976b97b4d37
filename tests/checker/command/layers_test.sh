#!/usr/bin/env bash
# Includes point one way, and each outside library stays in its adapter.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

declare -A may_include=(
    [support]='gmp'
    [store]='support|llvm'
    [term]='support'
    [sat]='support|term|cadical'
    [integer]='support|term'
    [solve]='support|term|sat|integer'
    [ir]='support|term'
    [frontend]='support|store|term|ir|marks|notes|llvm'
    [exec]='support|term|ir|../../runtime/storage'
    [verify]='support|term|sat|solve|ir|exec|nlohmann'
    [report]='support|store|verify'
    [run]='support|store|frontend|verify|report'
    [mutate]='support|store|frontend|verify|report|run|notes|nlohmann'
    [automatic]='store|frontend|verify|report|run|protocol|nlohmann'
    [command]='support|store|frontend|verify|report|run|mutate|automatic|CLI'
)
for folder in "$checkout"/checker/src/*/; do
    layer=$(basename "$folder")
    allowed=${may_include[$layer]?has no entry above}
    grep -rE '#include ("|<(gmp|cadical|llvm|nlohmann|CLI))' "$folder" | grep -vE "#include .($layer|$allowed)[/.]" >output || true
    [[ ! -s output ]] || complain "$layer includes what it may not"
done
! grep -rniE 'aliquot|split_part' "$checkout"/checker/{src,include} >output || complain 'the checker knows the kernel'
! grep -rni assay "$checkout/kernel" >output || complain 'the kernel knows the checker'
