// What a path holds, as a word that changes whenever the contents do.
#pragma once

#include <string>

namespace assay {

// It must not be taken to equal any state, not even itself.
inline constexpr std::string_view unknown_state = "unknown";

// The digest of a file, `folder` or `missing`. For `FOLDER/*`, the digest of the names in it.
std::string state_of(const std::string& path);

} // namespace assay
