// The files in which a run is kept. Each function throws InputError.
#pragma once

#include "report/run.hpp"

#include <filesystem>

namespace assay {

// An empty one is not written.
struct Outputs {
    std::string json;
    std::string csv;
    std::string junit;
    std::string sarif;
    std::string html;
};

// Whether it ends as a C or C++ source or header does.
bool is_source_name(const std::filesystem::path& file);

// Refuses an output that is also an input, another output, or named as a source is.
void check_outputs(const Outputs& outputs, const std::vector<std::string>& inputs);
void write_outputs(const Outputs& outputs, const Run& run);
// An earlier run's verdicts must not outlive a run that stops early.
void clear_outputs(const Outputs& outputs, const Shard& shard);

// From JSON or CSV.
Run read_run(const std::string& file);

} // namespace assay
