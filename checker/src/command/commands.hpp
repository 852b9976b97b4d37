// What `assay verify` and `assay list` do, once their arguments are read.
#pragma once

#include "frontend/frontend.hpp"
#include "verify/verify.hpp"

namespace assay {

struct Settings {
    SourceOptions sources;
    VerifyOptions verification;
    std::string filter;
    std::uint64_t memory_limit = 4096;
    std::string json_file;
    std::string replay_folder;
    bool shows_loops = false;
};

// Each gives the exit status, or throws InputError.
int run_verify(const Settings& settings);
int run_list(const Settings& settings);

} // namespace assay
