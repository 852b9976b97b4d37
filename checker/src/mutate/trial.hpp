// Judges one mutant.
#pragma once

#include "mutate/baseline.hpp"
#include "mutate/experience.hpp"

namespace assay {

// Nothing if it does not compile.
std::optional<MutantResult> try_mutant(const Mutant& mutant, const Baseline& baseline, const Hunches& hunches,
                                       const Settings& settings);

} // namespace assay
