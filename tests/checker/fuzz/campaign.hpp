// Generates programs, compares the checker with native runs, and reports.
#pragma once

#include "target/integers.hpp"

#include <string>
#include <vector>

namespace fuzz {

struct Options {
    std::string assay;
    std::string folder;
    U64 first_seed = 1;
    U64 count = 100;
    std::vector<std::string> engines{"auto", "integer", "sat"};
    unsigned shrink_limit = 10;
    bool shrinks_undecided = false;
    double min_decided_percent = 99;
    double min_share_percent = 30;
    std::vector<std::string> assay_options;
};

// True if no verdict was wrong and every engine met the minimums.
bool run_campaign(const Options& options);

} // namespace fuzz
