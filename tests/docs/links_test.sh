#!/usr/bin/env bash
# Each link of the docs leads to a file, and to a heading if it names one. The README lists every page.
# Usage: links_test.sh SOURCE_FOLDER
set -euo pipefail
cd "$1"

# shellcheck disable=SC2016 # The backquotes are Markdown.
prose() { sed '/^```/,/^```/d' "$1"; }
# As GitHub makes them.
anchors() { prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

faults() {
    for page in *.md docs/*.md; do
        while IFS='#' read -r path anchor; do
            target=$(dirname "$page")/${path:-$(basename "$page")}
            if [[ ! -e $target ]] || { [[ $anchor ]] && ! grep -qxF -- "$anchor" <(anchors "$target"); }; then
                echo "$page has a broken link to $path#$anchor"
            fi
        done < <(prose "$page" | grep -oE '\]\([^):]+\)' | sed 's/^](//; s/)$//')
        [[ $page != docs/* ]] || grep -qF "]($page" README.md || echo "README.md has no link to $page"
    done
}
! faults | grep .
