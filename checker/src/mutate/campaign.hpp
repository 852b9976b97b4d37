// What `assay mutate` does, once its arguments are read.
#pragma once

#include "run/settings.hpp"

namespace assay {

struct MutationSettings {
    // The files to change.
    std::vector<std::string> targets;
    std::vector<std::string> named_files;
    std::string exemptions_file;
    // Part of a mutant's name.
    std::string only;
    // How many generated mutants that compile are tried.
    std::optional<std::size_t> sample;
    std::uint64_t seed = 0;
    bool lists = false;
};

// Gives the exit status, or throws InputError.
int run_mutate(const MutationSettings& mutation, const Settings& settings);

} // namespace assay
