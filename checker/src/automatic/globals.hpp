// A generated harness starts from the values that globals have when the program starts.
#pragma once

#include "frontend/frontend.hpp"

namespace assay {

// Has each such harness name, as trusted, the files' globals that it can reach and that can change. Only the linked
// program knows them, as a function may read one through a function in another file.
void trust_initial_globals(std::vector<Program>& programs, const std::vector<CompiledFile>& files);

} // namespace assay
