// Finds the directions in which a relaxation is thin. Its constraints have coefficients near 2^64, so branching on
// single variables does not end; along a thin direction there are only a few integer values to try.
#pragma once

#include "integer/relaxation.hpp"

namespace assay {

// Up to this many, finding the directions again after each cut costs less than it saves.
inline constexpr std::size_t few_dimensions = 8;

// Integer combinations of the symbols that constraints connect to `seed`, thinnest first. Those symbols are all
// integers exactly when these are. Any combination is sound to branch on, so no proof depends on this choice.
// The relaxation must be solved.
std::vector<Polynomial> thin_directions(const Relaxation& relaxation, Symbol seed);

} // namespace assay
