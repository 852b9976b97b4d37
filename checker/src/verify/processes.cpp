#include "verify/processes.hpp"

#include "support/deadline.hpp"

#include <fmt/core.h>

#include <fcntl.h>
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
#include <fstream>
#include <list>
#include <optional>
#include <system_error>
#include <utility>

namespace assay {
namespace {

// Terms and calls are walked recursively, and both can be very deep. Only the pages that are touched cost memory.
constexpr std::size_t stack_bytes = std::size_t{1} << 30;
constexpr double grace_seconds = 2;

int checked(int status, const char* action) {
    if (status < 0) throw std::system_error(errno, std::generic_category(), action);
    return status;
}

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t stop_signal = 0;

class StopSignals {
public:
    StopSignals() {
        for (std::size_t index = 0; index < stop_signals.size(); ++index)
            handlers_[index] = std::signal(stop_signals[index], [](int signal) { stop_signal = signal; });
        // As under nohup.
        if (handlers_.back() == SIG_IGN) std::signal(stop_signals.back(), SIG_IGN);
    }
    StopSignals(const StopSignals&) = delete;
    ~StopSignals() {
        for (std::size_t index = 0; index < stop_signals.size(); ++index)
            std::signal(stop_signals[index], handlers_[index]);
    }

private:
    std::array<void (*)(int), stop_signals.size()> handlers_{};
};

using Work = std::function<std::string()>;

// A worker writes one of these, then its text.
constexpr char answer_mark = '+';
constexpr char trouble_mark = '-';

std::string run_guarded(const Work& work) {
    try {
        return answer_mark + work();
    } catch (const std::bad_alloc&) {
        return trouble_mark + std::string("out of memory");
    } catch (const OutOfTime&) {
        return trouble_mark + std::string("time ran out");
    } catch (const Interrupted&) {
        return trouble_mark + std::string("it was interrupted");
    } catch (const std::exception& error) {
        return trouble_mark + std::string("the checker stopped: ") + error.what();
    }
}

std::uint64_t data_bytes() {
    std::ifstream usage("/proc/self/statm");
    std::uint64_t pages = 0;
    for (int field = 0; field < 6; ++field) usage >> pages;
    return pages * getpagesize();
}

[[noreturn]] void run_worker(const Work& work, const WorkerLimits& limits, int pipe, pid_t parent) {
    static const Work* own_work = nullptr;
    static int own_pipe = -1;
    own_work = &work;
    own_pipe = pipe;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    std::signal(SIGTERM, SIG_DFL);
    rlimit memory{};
    getrlimit(RLIMIT_DATA, &memory);
    memory.rlim_cur = std::min<rlim_t>(memory.rlim_max, data_bytes() + (limits.mebibytes << 20) + stack_bytes);
    setrlimit(RLIMIT_DATA, &memory);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0),
                        0, stack_bytes};
    // A guard at the end turns an overflow into a crash.
    if (context.uc_stack.ss_sp == MAP_FAILED || mprotect(context.uc_stack.ss_sp, 1 << 20, PROT_NONE) != 0) _exit(1);
    const auto report = [] {
        const std::string text = run_guarded(*own_work);
        _exit(dprintf(own_pipe, "%s", text.c_str()) == int(text.size()) ? 0 : 1);
    };
    makecontext(&context, report, 0);
    setcontext(&context);
    _exit(1);
}

class Worker {
public:
    Worker(std::size_t index, const Work& work, const WorkerLimits& limits)
        : index_(index), deadline_(Deadline::after(limits.seconds + grace_seconds)) {
        std::array<int, 2> ends{};
        checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
        std::fflush(nullptr);
        const pid_t parent = getpid();
        process_ = checked(fork(), "cannot start a worker");
        if (process_ == 0) run_worker(work, limits, ends[1], parent);
        close(ends[1]);
        pipe_ = ends[0];
    }
    Worker(const Worker&) = delete;
    ~Worker() {
        close(pipe_);
        if (process_ == 0) return;
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    RunningTask task() const { return {index_, Deadline::now() - start_}; }
    pollfd request() const { return {pipe_, POLLIN, 0}; }

    std::optional<Ending> advance(bool has_news) {
        if (!has_news) {
            if (!deadline_.has_passed()) return std::nullopt;
            return trouble("time ran out, and the worker was stopped");
        }
        std::array<char, 1 << 16> buffer;
        if (const ssize_t count = read(pipe_, buffer.data(), buffer.size()); count > 0) {
            output_.append(buffer.data(), count);
            return std::nullopt;
        }
        int status = 0;
        checked(waitpid(std::exchange(process_, 0), &status, 0), "cannot wait for a worker");
        if (WIFSIGNALED(status)) return trouble(fmt::format("the worker died: {}", strsignal(WTERMSIG(status))));
        if (WEXITSTATUS(status) != 0 || output_.empty()) return trouble("the worker ended without a result");
        return Ending{output_.front() == answer_mark, output_.substr(1), task().seconds};
    }

private:
    Ending trouble(std::string text) const { return {false, std::move(text), task().seconds}; }

    std::size_t index_;
    double start_ = Deadline::now();
    Deadline deadline_;
    pid_t process_ = 0;
    int pipe_ = -1;
    std::string output_;
};

} // namespace

void run_in_processes(std::size_t count, const std::function<std::string(std::size_t)>& task,
                      const WorkerLimits& limits, const std::function<void(std::size_t, const Ending&)>& on_end,
                      const Watcher& watch) {
    constexpr int poll_milliseconds = 100;
    const StopSignals signals;
    std::list<Worker> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        for (; next < count && running.size() < limits.jobs; ++next)
            running.emplace_back(next, [&] { return task(next); }, limits);
        std::vector<RunningTask> tasks(running.size());
        std::ranges::transform(running, tasks.begin(), &Worker::task);
        if (watch) watch(tasks);
        std::vector<pollfd> pipes(running.size());
        std::ranges::transform(running, pipes.begin(), &Worker::request);
        poll(pipes.data(), pipes.size(), poll_milliseconds);
        if (stop_signal != 0) throw Interrupted{stop_signal};
        auto worker = running.begin();
        for (const pollfd& pipe : pipes) {
            const std::optional<Ending> ending = worker->advance(pipe.revents != 0);
            if (ending) on_end(worker->task().index, *ending);
            worker = ending ? running.erase(worker) : std::next(worker);
        }
    }
}

} // namespace assay
