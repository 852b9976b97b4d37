// From source files to programs.
#pragma once

#include "frontend/compile.hpp"
#include "frontend/fingerprint.hpp"
#include "ir/program.hpp"

namespace assay {

struct Sources {
    // One for each file with harnesses, so that unrelated files of proofs cannot clash.
    std::vector<Program> programs;
    // By program, then by harness.
    std::vector<std::vector<Fingerprint>> fingerprints;
    // The user's flags that were overruled.
    std::vector<std::string> dropped_flags;
    std::vector<Body> bodies;
};

// Throws InputError.
Sources link_sources(const SourceOptions& options, const std::vector<CompiledFile>& files);

} // namespace assay
