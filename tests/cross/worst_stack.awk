# The most stack that each function whose name matches `roots` can use, from GCC's -fcallgraph-info=su.
# Only the halving of a list calls itself, at most `levels` deep. A call out of the file gets `library` bytes.
BEGIN { FS = "\"" }
/^node:/ && match($4, /[0-9]+ bytes \(static\)/) { frame[$2] = substr($4, RSTART) + 0 }
/^node:/ && (/bytes \(dynamic/ || /__indirect_call/) { refuse("has no bound: " $2) }
/^edge:/ { callee[$2, ++calls[$2]] = $4 }

function refuse(why) {
    print "The stack " why
    failed = 1
    exit 1
}

function worst(name,    index_, most, own, below) {
    if (!(name in frame)) return library
    if (name in known) return known[name]
    if (name in open) refuse("has a cycle through " name)
    open[name]
    own = frame[name]
    for (index_ = 1; index_ <= calls[name]; ++index_) {
        if (callee[name, index_] == name) {
            if (name !~ /halve/) refuse("has a cycle through " name)
            own = frame[name] * levels
        } else if ((below = worst(callee[name, index_])) > most) {
            most = below
        }
    }
    return known[name] = own + most
}

END {
    if (failed) exit 1
    for (name in frame) if (name ~ roots) printf "%6d bytes of stack: %s\n", worst(name), name
}
