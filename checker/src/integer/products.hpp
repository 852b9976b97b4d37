// Ties a relaxation's monomials to their factors, by lemmas of the form (u - low) * (high - v) >= 0.
#pragma once

#include "integer/relaxation.hpp"

namespace assay {

// How many new monomials may be made so that more lemmas apply.
enum class Growth : std::uint8_t { none, modest, generous };

// Adds the lemmas that the current solution violates until there is no solution, no such lemma or no round left.
// Gives whether there still is a solution.
bool solve_with_products(Relaxation& relaxation, Growth growth);

} // namespace assay
