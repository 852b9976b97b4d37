// The linker's names for the functions whose calls are counted by their place in the source.
#pragma once

#include <string_view>

namespace assay {

inline constexpr std::string_view check_symbol = "__assay_check";
inline constexpr std::string_view cover_symbol = "__assay_cover";

} // namespace assay
