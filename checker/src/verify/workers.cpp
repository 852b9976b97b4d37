#include "verify/workers.hpp"

#include "support/deadline.hpp"

#include <fmt/core.h>

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

namespace assay {
namespace {

// Terms and calls are walked recursively, and both can be very deep. Only the pages that are touched cost memory.
constexpr std::size_t stack_bytes = std::size_t{1} << 30;
constexpr double grace_seconds = 2;

int checked(int status, const char* action) {
    if (status < 0) throw std::system_error(errno, std::generic_category(), action);
    return status;
}

Result undecided(std::string reason) {
    Result result;
    result.reason = std::move(reason);
    return result;
}

Result run_guarded(const Job& job) {
    try {
        return job.run();
    } catch (const std::bad_alloc&) {
        return undecided("out of memory");
    } catch (const OutOfTime&) {
        return undecided("time ran out");
    } catch (const std::exception& error) {
        return undecided(std::string("the checker stopped: ") + error.what());
    }
}

[[noreturn]] void work(const Job& job, const WorkerLimits& limits, int pipe) {
    static const Job* own_job = nullptr;
    static int own_pipe = -1;
    own_job = &job;
    own_pipe = pipe;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlim_t bytes = (limits.mebibytes << 20) + stack_bytes;
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_DATA, &memory);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0),
                        0, stack_bytes};
    // A guard at the end turns an overflow into a crash.
    if (context.uc_stack.ss_sp == MAP_FAILED || mprotect(context.uc_stack.ss_sp, 1 << 20, PROT_NONE) != 0) _exit(1);
    const auto report = [] {
        const std::string text = results_to_json({run_guarded(*own_job)});
        _exit(dprintf(own_pipe, "%s", text.c_str()) == int(text.size()) ? 0 : 1);
    };
    makecontext(&context, report, 0);
    setcontext(&context);
    _exit(1);
}

struct Worker {
    std::size_t job;
    pid_t process;
    int pipe;
    double start;
    Deadline deadline;
    std::string output;
};

Worker start_worker(const std::vector<Job>& jobs, std::size_t index, const WorkerLimits& limits) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "cannot make a pipe");
    std::fflush(nullptr);
    const double start = Deadline::now();
    const pid_t process = checked(fork(), "cannot start a worker");
    if (process == 0) work(jobs[index], limits, ends[1]);
    close(ends[1]);
    return {index, process, ends[0], start, Deadline::after(limits.seconds + grace_seconds), ""};
}

// Gives false at the end of the worker's output.
bool read_some(Worker& worker) {
    std::array<char, 1 << 16> buffer{};
    const ssize_t count = read(worker.pipe, buffer.data(), buffer.size());
    if (count > 0) worker.output.append(buffer.data(), count);
    return count > 0;
}

Result collect(const Worker& worker, bool has_overrun) {
    if (has_overrun) kill(worker.process, SIGKILL);
    close(worker.pipe);
    int status = 0;
    checked(waitpid(worker.process, &status, 0), "cannot wait for a worker");
    if (has_overrun) return undecided("time ran out, and the worker was stopped");
    if (WIFSIGNALED(status)) return undecided(fmt::format("the worker died: {}", strsignal(WTERMSIG(status))));
    if (WEXITSTATUS(status) != 0 || worker.output.empty()) return undecided("the worker ended without a result");
    return results_from_json(worker.output).at(0);
}

} // namespace

std::vector<Result> run_in_workers(const std::vector<Job>& jobs, const WorkerLimits& limits,
                                   const std::function<void(std::size_t, const Result&)>& on_result) {
    constexpr int poll_milliseconds = 100;
    std::vector<Result> results(jobs.size());
    std::vector<Worker> running;
    for (std::size_t next = 0; next < jobs.size() || !running.empty();) {
        while (next < jobs.size() && running.size() < limits.jobs)
            running.push_back(start_worker(jobs, next++, limits));
        std::vector<pollfd> pipes(running.size());
        std::ranges::transform(running, pipes.begin(),
                               [](const Worker& worker) { return pollfd{worker.pipe, POLLIN, 0}; });
        poll(pipes.data(), pipes.size(), poll_milliseconds);
        for (std::size_t index = running.size(); index-- > 0;) {
            Worker& worker = running[index];
            const bool has_news = pipes[index].revents != 0;
            if (has_news ? read_some(worker) : !worker.deadline.has_passed()) continue;
            Result& result = results[worker.job] = collect(worker, !has_news);
            result.name = jobs[worker.job].name;
            result.seconds = Deadline::now() - worker.start;
            on_result(worker.job, result);
            running.erase(running.begin() + std::ptrdiff_t(index));
        }
    }
    return results;
}

} // namespace assay
