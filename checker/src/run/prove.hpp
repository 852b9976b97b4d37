// Gets each harness's result: from an earlier run, from the cache or from a worker, the longest first.
#pragma once

#include "run/suite.hpp"
#include "verify/processes.hpp"

namespace assay {

// By place in the suite.
using Results = std::map<std::size_t, Result>;

// The places include their needs. `on_result` gets each result once it rests on those of its needs, and the watcher's
// indexes are places too. Throws Interrupted.
void prove(Suite& suite, const std::vector<std::size_t>& places, const Settings& settings, const Results& known,
           const std::function<void(std::size_t, const Result&)>& on_result, const Watcher& watch = {});

// The lines from which the compiler made code.
Lines compiled_lines(const Sources& sources);
// Those outside the system headers, and the lines of functions for which it made none.
Lines code_lines(const Sources& sources);

} // namespace assay
