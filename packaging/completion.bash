# Completion for aliquot and assay. The words come from --help, so they are never out of date.
# shellcheck shell=bash
_aliquot_complete() {
    local program=$1 word=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help 2>/dev/null | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p')
        words+=' --help --version'
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $previous == --rule ]]; then
        words='last separate round-robin largest-weight largest-remainder monotone'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _aliquot_complete aliquot assay
