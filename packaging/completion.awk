# Turns the --help of `program` and of each subcommand into completion for `shell`. Each follows a line "Help of: NAME".
# An entry is a subcommand or an option. Its scope is the subcommand that it may follow, or empty.

/^Help of:/ { scopes[++scope_count] = $3; next }
/^[^ ]/ { section = $0 }
/^  -h,--help/ { column = index($0, "Print") }
/^   / && is_open { sub(/^ +/, ""); text[count] = text[count] (text[count] == "" ? "" : " ") $0; next }
{ is_open = /^  -/ || (section == "Subcommands:" && /^  [a-z]/) }
is_open {
    scope[++count] = scopes[scope_count]
    name[count] = $1
    sub(/^-.,/, "", name[count])
    # Where the name and its type leave no room, the description starts on the next line.
    has_text = substr($0, column - 1, 1) == " " && substr($0, column) !~ /^(Needs|Excludes):/ && !/ in \[[0-9]/
    text[count] = has_text ? substr($0, column) : ""
    split(has_text ? substr($0, 1, column - 1) : $0, head)
    type[count] = head[2] ~ /^(Needs|Excludes):/ ? "" : head[2]
}

# The words that an option takes: those of its type's {a,b}, or of "a, b or c" in its description.
function choices(entry,    words) {
    words = text[entry]
    gsub(/ \(default\)/, "", words)
    if (match(type[entry], /\{.*\}/)) {
        words = substr(type[entry], RSTART + 1, RLENGTH - 2)
    } else if (type[entry] ~ /^(RULE|WORD)$/ && match(words, /[a-z-]+(, [a-z-]+)* or [a-z-]+/)) {
        words = substr(words, RSTART, RLENGTH)
    } else {
        return ""
    }
    gsub(/, ?| or /, " ", words)
    return words
}

function takes_file(entry) { return type[entry] ~ /FILE|PATH/ }

# All three shells read this as one word.
function quoted(words) {
    gsub(/'/, "'\"'\"'", words)
    return "'" words "'"
}

# Its first sentence, without the characters that zsh or fish would act on.
function summary(entry,    words) {
    words = text[entry]
    sub(/(\. .*|\.| \(default:.*)$/, "", words)
    gsub(/[][\\]/, "", words)
    return words
}

function bash_case(after, words) { print "    " quoted(after) ") words=" quoted(words) " ;;" }

function write_bash(    entry, each, words) {
    print "_" program "() {\n    local words= scope=${COMP_WORDS[1]}\n    ((COMP_CWORD > 1)) || scope="
    print "    [[ -z $scope || $2 == -* ]] || scope+=\" $3\"\n    case $scope in"
    for (entry = 1; entry <= count; ++entry) {
        words[scope[entry]] = words[scope[entry]] " " name[entry]
        if (choices(entry) != "") bash_case(scope[entry] " " name[entry], choices(entry))
    }
    for (each = 1; each <= scope_count; ++each) bash_case(scopes[each], words[scopes[each]])
    print "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}"
    print "complete -o default -F _" program " " program
}

function write_zsh(    entry, each, value) {
    print "#compdef " program "\nif ((CURRENT == 2)); then\n    local -a first=("
    for (entry = 1; scope[entry] == ""; ++entry) print "        " quoted(name[entry] ":" summary(entry))
    print "    )\n    _describe subcommand first\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in"
    for (each = 2; each <= scope_count; ++each) {
        print scopes[each] ") _arguments -S '*:file:_files' \\"
        for (; entry <= count && scope[entry] == scopes[each]; ++entry) {
            value = choices(entry) != "" ? "(" choices(entry) ")" : takes_file(entry) ? "_files" : " "
            value = type[entry] == "" ? "[" summary(entry) "]" : "=[" summary(entry) "]:value:" value
            print "    " quoted("*" name[entry] value) " \\"
        }
        print "    ;;"
    }
    print "esac"
}

function write_fish(    entry, when, what) {
    for (entry = 1; entry <= count; ++entry) {
        when = scope[entry] == "" ? "__fish_use_subcommand -f" : quoted("__fish_seen_subcommand_from " scope[entry])
        what = name[entry] ~ /^-/ ? "-l " substr(name[entry], 3) : "-a " name[entry]
        if (type[entry] != "") what = what (takes_file(entry) ? " -r" : " -x -a " quoted(choices(entry)))
        print "complete -c " program " -n " when " " what " -d " quoted(summary(entry))
    }
}

END {
    if (shell == "bash") write_bash()
    if (shell == "zsh") write_zsh()
    if (shell == "fish") write_fish()
}
