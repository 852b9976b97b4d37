#pragma once

#include <string>
#include <vector>

namespace aliquot::cli {

struct SplitOptions {
    std::string shares;
    std::vector<std::string> amounts; // Standard input is read if there are none.
};

// Prints a line of parts for each amount. Throws a Refusal at the first bad input, and std::system_error if reading
// or writing fails.
void run_split(const SplitOptions& options);

} // namespace aliquot::cli
