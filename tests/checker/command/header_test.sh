#!/usr/bin/env bash
# Every harness pays for <assay/assay.hpp> at each compile, so it may bring in no more of the library than these do.
# Usage: header_test.sh ASSAY SOURCE_FOLDER
set -euo pipefail

include=$2/checker/include
library_files() { printf '#include <%s>\n' "$@" | clang++-19 -std=c++20 -I"$include" -M -x c++ - | tr -s '\\ ' '\n' | sort -u; }
allowed=$(library_files array cstddef type_traits utility)
used=$(library_files assay/assay.hpp | grep -vF "$include")
diff <(echo "$allowed") <(echo "$used")
