#pragma once

#include <fmt/core.h>

#include <cctype>
#include <string>

namespace assay {

// Different names give different file names, which need no quotes. An identifier stays as it is.
inline std::string safe_file_name(const std::string& name) {
    constexpr std::size_t longest = 160;
    std::string safe = name.substr(0, longest);
    for (char& each : safe) {
        if (std::isalnum(static_cast<unsigned char>(each)) == 0) each = '_';
    }
    return safe == name ? safe : fmt::format("{}-{:012x}", safe, std::hash<std::string>{}(name) >> 16);
}

} // namespace assay
