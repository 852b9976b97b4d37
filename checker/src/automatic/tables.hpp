// The tables of `assay auto`: the functions that have a harness, and those that are skipped.
#pragma once

#include "verify/result.hpp"

namespace assay {

// Without verdicts, the first table gives each function's place.
std::string function_tables(const std::vector<Result>& results, bool has_verdicts);

} // namespace assay
