#pragma once

#include "report/run.hpp"

namespace assay {

// A line for each harness or mutant that came, went, or got another verdict or a very different time; then the counts.
std::string compare_runs(const Run& before, const Run& after);

} // namespace assay
