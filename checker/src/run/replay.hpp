// A plain C++ program that feeds a counterexample to the natively compiled harness.
#pragma once

#include "frontend/frontend.hpp"
#include "verify/result.hpp"

namespace assay {

struct Replay {
    // The files' path, less ".cpp" and ".sh".
    std::string stem;
    std::string source;
    // Builds it under the sanitizers, and runs it.
    std::string script;
};

Replay make_replay(const Program& program, const Harness& harness, const Result& result, const SourceOptions& options,
                   const std::filesystem::path& folder);

} // namespace assay
