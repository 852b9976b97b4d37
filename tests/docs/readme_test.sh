#!/usr/bin/env bash
# The README's C++ compiles as the body of a function, and succeeds. Usage: readme_test.sh COMPILER SOURCE_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# shellcheck disable=SC2016 # The backquotes are Markdown.
snippet=$(sed -n '/^```cpp$/,/^```$/{/^```/!p}' "$2/README.md")
"$1" -std=c++20 -I"$2/kernel/include" -x c++ - -o "$work/readme" <<EOF
$(grep '^#include' <<<"$snippet")
aliquot::Status snippet() {
$(grep -v '^#include' <<<"$snippet")
}
int main() { return snippet() == aliquot::Status::ok ? 0 : 1; }
EOF
"$work/readme"
