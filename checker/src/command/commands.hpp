// What each subcommand does, once its arguments are read. Each gives the exit status, or throws InputError.
#pragma once

#include "run/settings.hpp"

namespace assay {

struct ReportSettings {
    std::vector<std::string> files;
    // The pieces of an earlier run.
    std::vector<std::string> earlier;
    bool lists_failures = false;
};

int run_verify(const Settings& settings);
int run_list(const Settings& settings);
int run_report(const ReportSettings& report, const Outputs& outputs);

} // namespace assay
