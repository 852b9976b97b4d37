// Runs tasks in other processes, so that one that crashes or overruns costs only its own answer.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace assay {

struct WorkerLimits {
    unsigned jobs = 1;
    // A task is expected to stop by itself after this long. It is killed a little later.
    double seconds = 0;
    // Beyond what it inherits.
    std::uint64_t mebibytes = 0;
};

struct Ending {
    // If not, the text says what went wrong.
    bool has_answer = false;
    std::string text;
    double seconds = 0;
};

struct RunningTask {
    std::size_t index;
    double seconds;
};

// Told several times a second what is running, the oldest first.
using Watcher = std::function<void(const std::vector<RunningTask>&)>;

// Thrown on SIGINT, SIGTERM or SIGHUP, once every worker is gone.
struct Interrupted {
    int signal;
};

// Starts the tasks in order. A process goes on to the next task after an answer, so none may change shared state.
// An answer holds no zero byte.
void run_in_processes(std::size_t count, const std::function<std::string(std::size_t)>& task,
                      const WorkerLimits& limits, const std::function<void(std::size_t, const Ending&)>& on_end,
                      const Watcher& watch = {});

} // namespace assay
