// Times other solvers on exported obligations.
#pragma once

#include "verify/result.hpp"

#include <filesystem>
#include <span>

namespace assay::bench {

struct Timing {
    Verdict verdict = Verdict::unknown;
    // The limit, if there was no answer.
    double seconds = 0;
};

class Rival {
public:
    // One that cannot `(reset)` gets a process for each obligation. Its scripts go to the file.
    Rival(std::vector<std::string> command, bool can_reset, std::filesystem::path script);

    const std::string& name() const { return command_.front(); }
    // CPU time up to the first `sat` or the last `unsat`, less that of starting the program.
    Timing solve(std::span<const std::string> obligations, double limit) const;

private:
    Timing run(std::span<const std::string> obligations, double limit) const;
    Timing least_of_runs(std::span<const std::string> obligations, double limit) const;

    std::vector<std::string> command_;
    bool can_reset_;
    std::filesystem::path script_;
    double starting_seconds_ = 0;
};

} // namespace assay::bench
