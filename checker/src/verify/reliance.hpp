// What a harness's own result is worth, given those of the contracts that stood in for its calls.
#pragma once

#include "verify/result.hpp"

#include <span>

namespace assay {

// `needed` holds the final result of each of the harness's needs.
Result rest_on(Result own, std::span<const Result> needed);

} // namespace assay
