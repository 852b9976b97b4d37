# Shared by the tests of packages, which work in an empty folder outside the checkout.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
vectors=$source/tests/vectors/splits.tsv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"' ERR
cd "$work"

# For a program that takes the command's arguments.
run_vectors() { bash "$source/tests/cli/vectors_test.sh" "$1" "$vectors"; }

# The first block of this language on a page of the docs.
example_in() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" "$source/docs/$1"; }
