#!/usr/bin/env bash
# Skipped without actionlint, which Debian 12 does not package.
set -euo pipefail
command -v actionlint >/dev/null || exit 77
actionlint "$2"/.github/workflows/*.yml
