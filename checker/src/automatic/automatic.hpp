// `assay auto`: checks each function with a harness that is generated for it.
#pragma once

#include "run/settings.hpp"

namespace assay {

struct AutoSettings {
    bool bounds_arguments = false;
    bool wants_utf8 = false;
    bool allows_exceptions = false;
    // Where to write the harnesses in place of checking them, or empty.
    std::string folder;
    std::vector<std::string> included_names;
    std::vector<std::string> excluded_names;
    std::vector<std::string> included_paths;
    std::vector<std::string> excluded_paths;
};

inline constexpr unsigned default_auto_elements = 16;

// Gives the exit status, or throws InputError.
int run_auto(const AutoSettings& automatic, Settings settings);

} // namespace assay
