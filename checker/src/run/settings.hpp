// Everything that the command line and the project file say about a run.
#pragma once

#include "frontend/source_options.hpp"
#include "report/outputs.hpp"
#include "verify/verify.hpp"

namespace assay {

struct Selection {
    // Part of a name, and a whole one.
    std::string filter;
    std::string name;
    // Shell patterns for names to leave out.
    std::vector<std::string> skipped;
    Shard shard;
};

struct Settings {
    SourceOptions sources;
    VerifyOptions verification;
    Selection selection;
    Outputs outputs;
    std::uint64_t memory_limit = 4096;
    std::string replay_folder;
    // For `assay list`: a file of the generated harnesses to write, or to compare with.
    std::string generated_file;
    std::string saved_generated_file;
    bool resumes = false;
    bool only_lists = false;
    bool shows_loops = false;
};

} // namespace assay
