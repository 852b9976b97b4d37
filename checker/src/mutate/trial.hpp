// Judges one mutant.
#pragma once

#include "mutate/baseline.hpp"
#include "mutate/mutant.hpp"

namespace assay {

// How likely each harness is to catch it, by name. Those that are not there come last.
using Hunches = std::map<std::string, double>;

// Nothing if it does not compile.
std::optional<MutantResult> try_mutant(const Mutant& mutant, const Baseline& baseline, const Hunches& hunches,
                                       const Settings& settings);

} // namespace assay
