#include "verify/workers.hpp"

namespace assay {

void run_in_workers(const std::vector<Job>& jobs, const WorkerLimits& limits,
                    const std::function<void(std::size_t, Result)>& on_result, const Watcher& watch) {
    const auto work = [&](std::size_t index) { return result_to_text(jobs[index].run()); };
    const auto finish = [&](std::size_t index, const Ending& ending) {
        Result result = ending.has_answer ? result_from_text(ending.text) : Result();
        if (!ending.has_answer) result.reason = ending.text;
        result.name = jobs[index].name;
        result.seconds = ending.seconds;
        on_result(index, std::move(result));
    };
    run_in_processes(jobs.size(), work, limits, finish, watch);
}

} // namespace assay
