// Moves a draft to the edge between holding and failing, by what its native runs showed.
#pragma once

#include "program.hpp"
#include "target/run.hpp"

namespace fuzz {

// Mostly, assumes the failing inputs away and checks the tightest bounds of the results. For part of the programs it
// then lets one failing input back in, or makes one bound wrong by one. No disputed input is left.
Program tune(Program draft, const std::vector<Run>& runs);

} // namespace fuzz
