// Proves that a relaxation has no integer solution, by cutting it in two until no piece has any solution.
#pragma once

#include "integer/relaxation.hpp"

namespace assay {

// False if it needs more than `most_cuts` cuts or a third of the time left, or finds nothing left to cut.
bool refute_by_branching(const Relaxation& relaxation, unsigned most_cuts);

} // namespace assay
