#pragma once

#include "io/output.hpp"
#include "split/splitter.hpp"

#include <string>
#include <vector>

namespace aliquot::cli {

struct AmountsOptions {
    std::vector<std::string> amounts; // Standard input is read if there are none.
    bool json = false;
    bool explain = false;
};

// Writes the parts of each amount, and finishes the output. A bad argument is refused before anything is written.
void split_amounts(Splitter& splitter, const AmountsOptions& options, Output& output);

} // namespace aliquot::cli
