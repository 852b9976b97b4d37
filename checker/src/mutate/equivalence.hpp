// Whether a changed function does the same as the original on all arguments, not only on those of the harnesses.
#pragma once

#include "mutate/changed_code.hpp"

namespace assay {

struct Likeness {
    bool is_equivalent = false;
    // If not empty, arguments on which they differ.
    std::vector<InputValue> inputs;
};

// Each throws CompileError.
Likeness compare_with_original(ChangedCode& code, const Settings& settings);
// Whether the file differs outside the changed function, as it does if the compiler ran that to another result.
bool changes_other_code(ChangedCode& code, const std::string& file);

} // namespace assay
