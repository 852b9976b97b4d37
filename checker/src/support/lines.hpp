#pragma once

#include <map>
#include <set>
#include <string>

namespace assay {

// Line numbers, by file.
using Lines = std::map<std::string, std::set<unsigned>>;

inline void add_lines(Lines& all, const Lines& more) {
    for (const auto& [file, lines] : more) all[file].insert(lines.begin(), lines.end());
}

inline bool has_line(const Lines& all, const std::string& file, unsigned line) {
    const auto found = all.find(file);
    return found != all.end() && found->second.contains(line);
}

} // namespace assay
