// Checks harnesses in processes of their own. One that goes wrong is `unknown`.
#pragma once

#include "verify/processes.hpp"
#include "verify/result.hpp"

namespace assay {

struct Job {
    std::string name;
    std::function<Result()> run;
};

// Calls `on_result` with each job's index as it finishes.
void run_in_workers(const std::vector<Job>& jobs, const WorkerLimits& limits,
                    const std::function<void(std::size_t, Result)>& on_result, const Watcher& watch = {});

} // namespace assay
