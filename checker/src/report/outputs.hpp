// The files in which a run is kept. Each function throws InputError.
#pragma once

#include "report/run.hpp"

namespace assay {

// An empty one is not written.
struct Outputs {
    std::string json;
    std::string csv;
    std::string junit;
    std::string sarif;
    std::string html;
};

// Refuses an output that is also an input, or another output.
void check_outputs(const Outputs& outputs, const std::vector<std::string>& inputs);
void write_outputs(const Outputs& outputs, const Run& run);
// An earlier run's verdicts must not outlive a run that stops early.
void clear_outputs(const Outputs& outputs, const Shard& shard);

// From JSON or CSV.
Run read_run(const std::string& file);

} // namespace assay
