// Looks for an integer solution: fixes factors until the constraints are linear, then solves those over the integers.
// What it finds is only a candidate, to be evaluated against the original terms.
#pragma once

#include "integer/relaxation.hpp"
#include "support/random.hpp"

namespace assay {

using Point = std::map<Symbol, Integer>;

// The atoms of a solved relaxation, rounded down.
Point rounded_solution(const Relaxation& relaxation);

// One attempt, with random choices. Where it gets stuck, it gives the last point that it had.
Point dive(const Relaxation& relaxation, Random& random);

} // namespace assay
