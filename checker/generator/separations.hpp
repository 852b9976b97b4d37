// The aliases that the language allows and a harness does not generate, for its result to name.
#pragma once

#include "pools.hpp"

namespace assay::generator {

// Each is a clause such as "that `step` leads nowhere within `table`".
std::set<std::string> separations_in(const Recipe& call, const Pools& pools);

} // namespace assay::generator
