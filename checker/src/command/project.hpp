// The project file, assay.toml. Its keys are `sources`, `flags` and the long options. Each function throws InputError.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace assay {

struct Project {
    // Patterns.
    std::vector<std::string> sources;
    std::vector<std::string> flags;
    // As they would be typed, less the dashes.
    std::map<std::string, std::vector<std::string>> options;
};

// In the working folder or the nearest one above it; empty if there is none.
std::filesystem::path find_project();
// The top-level keys, overlaid with a tier's and then with those of the subcommand's own table.
Project read_project(const std::filesystem::path& file, const std::string& tier, const std::string& subcommand);
// In order, each file once. Every pattern must match something.
std::vector<std::string> expand_patterns(const std::vector<std::string>& patterns);

} // namespace assay
