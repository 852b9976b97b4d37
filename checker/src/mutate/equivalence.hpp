// Whether a changed function does the same as the original on all arguments, not only on those of the harnesses.
#pragma once

#include "frontend/twins.hpp"
#include "run/settings.hpp"

namespace assay {

struct Likeness {
    bool is_equivalent = false;
    // If not empty, arguments on which they differ.
    std::vector<InputValue> inputs;
};

// Equivalent only if there are instances, and every one is.
Likeness compare_twins(const std::vector<Twins>& instances, const Settings& settings);

} // namespace assay
