#!/usr/bin/env bash
# The mistakes of a first day get a message that says what to do, and the docs name every option.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

mkdir include proofs
echo 'int fee(int amount);' >include/fee.hpp
echo 'int fee(int amount) { return amount / 2; }' >fee.cpp
harnesses proofs/fee.cpp <<<$'#include <fee.hpp>\nASSAY_PROOF(halves) { assay::check(fee(4) == 2); }'

exits 2 proofs/fee.cpp
says 'start with a subcommand'
exits 2 verify proofs
says 'as in proofs/*.cpp'
exits 2 verify proofs/fee.cpp fee.cpp
says 'give them after --'
exits 2 verify proofs/fee.cpp fee.cpp -Iinclude
says 'compiler flags go after --; see assay verify --help'
exits 2 verify proofs/fee.cpp -- -Iinclude fee.cpp
says 'name it before --'
exits 2 verify --html fee.cpp proofs/fee.cpp -- -Iinclude
says 'would overwrite'
exits 0 verify proofs/fee.cpp fee.cpp -- -Iinclude -include fee.hpp

for subcommand in verify auto list mutate report; do
    exits 0 $subcommand --help
    while read -r option; do
        grep -qE -- "$option([^a-z-]|$)" "$checkout"/docs/*.md || complain "no page names $option"
    done < <(grep -oE '^  --[a-z0-9-]+' output)
done
