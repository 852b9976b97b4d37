// Completes a program's list of harnesses, from what each one can reach.
#pragma once

#include "frontend/frontend.hpp"

namespace assay {

// Finds the contract proofs that each rests on. Throws InputError if one rests on itself.
void find_needs(Program& program);

// After each transition, adds a harness for each alternative of the outermost variant in its state.
void split_by_variant(Program& program);

} // namespace assay
