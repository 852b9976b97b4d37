#!/usr/bin/env bash
# Runs each console example of the README and the command's pages in examples/, and compares all that
# it prints. The examples of --help must succeed there too.
# Usage: docs_test.sh PROGRAM SOURCE_FOLDER
set -euo pipefail
PATH=$(dirname "$(realpath "$1")"):$PATH
cd "$2/examples"

# shellcheck disable=SC2016 # The backquotes are Markdown.
transcript=$(sed -n '/^```console$/,/^```$/{/^```/!p}' ../README.md ../docs/{command,files}.md | sed 's|build/bin/||')
[[ -n $transcript ]]
diff <(echo "$transcript") <(
    sed -n 's/^\$ //p' <<<"$transcript" | while read -r command; do
        echo "\$ $command"
        bash -c "$command" </dev/null 2>&1 || true
    done
)

examples=$(aliquot --help | sed -n 's/^  \(aliquot \)/\1/p')
[[ -n $examples ]]
bash -ec "$examples" >/dev/null
