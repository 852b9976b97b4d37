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

Likeness compare_twins(const Twins& twins, const Settings& settings);

} // namespace assay
