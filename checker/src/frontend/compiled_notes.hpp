// Reads what a plugin left in a compiled file.
#pragma once

#include "frontend/compile.hpp"

namespace assay {

// What follows the prefix, in each annotation that starts with it. Throws InputError.
std::vector<std::string> notes_in(const CompiledFile& file, std::string_view prefix);
// The symbols of the variables that it defines.
std::vector<std::string> variables_in(const CompiledFile& file);

} // namespace assay
