// Proves that a relaxation has no integer solution, by cutting it in two until no piece has any solution.
#pragma once

#include "integer/relaxation.hpp"

namespace assay {

// False if it needs more than `most_cuts` cuts or a third of the time left, or finds nothing left to cut.
bool refute_by_branching(const Relaxation& relaxation, unsigned most_cuts);

// The first column that the solution does not make an integer.
std::optional<Symbol> fractional_column(const Relaxation& relaxation);
// The first polynomial that must not be zero, but is between -1 and 1 in the solution.
const Polynomial* wrongly_zero(const Relaxation& relaxation);

} // namespace assay
