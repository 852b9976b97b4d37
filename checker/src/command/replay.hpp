// A plain C++ program that feeds a counterexample to the natively compiled harness.
#pragma once

#include "frontend/frontend.hpp"
#include "verify/result.hpp"

namespace assay {

struct Replay {
    std::string file;
    std::string source;
    // A shell command that builds it under the sanitizers and runs it.
    std::string command;
};

Replay make_replay(const Program& program, const Harness& harness, const Result& result, const SourceOptions& options,
                   const std::filesystem::path& folder);

} // namespace assay
