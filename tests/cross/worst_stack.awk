# The most stack that each function whose name matches `roots` can use, from GCC's -fcallgraph-info=su.
# A call out of the file gets `library` bytes. The only calls through a pointer go to the `run` of a rule.
BEGIN { FS = "\"" }
/^node:/ && match($4, /[0-9]+ bytes \(static\)/) { frame[$2] = substr($4, RSTART) + 0 }
/^node:/ && /bytes \(dynamic/ { refuse("has no bound: " $2) }
/^edge:/ { callee[$2, ++calls[$2]] = $4 }

function refuse(why) {
    print "The stack " why
    failed = 1
    exit 1
}

function worst(name,    index_, most, below) {
    if (name == "__indirect_call" && !(name in frame)) refuse("has a call through a pointer to no rule")
    if (!(name in frame)) return library
    if (name in known) return known[name]
    if (name in open) refuse("has a cycle through " name)
    open[name]
    for (index_ = 1; index_ <= calls[name]; ++index_) {
        if ((below = worst(callee[name, index_])) > most) most = below
    }
    return known[name] = frame[name] + most
}

END {
    if (failed) exit 1
    for (name in frame) if (name ~ /3runIL/) callee["__indirect_call", ++calls["__indirect_call"]] = name
    if (calls["__indirect_call"] > 0) frame["__indirect_call"] = 0
    for (name in frame) if (name ~ roots) printf "%6d bytes of stack: %s\n", worst(name), name
}
