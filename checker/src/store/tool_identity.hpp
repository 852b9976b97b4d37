// Tells one installation of the checker from another, so that neither uses the other's results.
#pragma once

#include "store/cache.hpp"

namespace assay {

// Changes with this program, its libraries and any file in the folder of its resources.
const std::string& tool_identity(const std::filesystem::path& resources, const Cache& cache);
// Changes when a program or library is installed anew.
std::string installation_stamp(const std::filesystem::path& file);

} // namespace assay
