// Runs each job in a process of its own, so that one that crashes or overruns costs only its own result.
#pragma once

#include "verify/result.hpp"

#include <functional>

namespace assay {

struct Job {
    std::string name;
    std::function<Result()> run;
};

struct WorkerLimits {
    unsigned jobs = 1;
    // A job is expected to stop by itself after this long. It is killed a little later.
    double seconds = 0;
    std::uint64_t mebibytes = 0;
};

// Calls `on_result` with each job's index as it finishes. Gives the results in the order of the jobs.
std::vector<Result> run_in_workers(const std::vector<Job>& jobs, const WorkerLimits& limits,
                                   const std::function<void(std::size_t, const Result&)>& on_result);

} // namespace assay
