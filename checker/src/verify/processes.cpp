#include "verify/processes.hpp"

#include "support/deadline.hpp"
#include "verify/worker_memory.hpp"

#include <fmt/core.h>

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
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

using Work = std::function<std::string(std::size_t)>;

// A worker writes one of these, then its text and a zero byte.
constexpr char answer_mark = '+';
constexpr char trouble_mark = '-';

std::string run_guarded(const Work& work, std::size_t index) {
    try {
        return answer_mark + work(index);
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

[[noreturn]] void run_worker(const Work& work, const WorkerLimits& limits, int channel, pid_t parent) {
    static const Work* own_work = nullptr;
    static int own_channel = -1;
    own_work = &work;
    own_channel = channel;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    std::signal(SIGTERM, SIG_DFL);
    set_up_worker_memory(limits.mebibytes << 20, stack_bytes);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0),
                        0, stack_bytes};
    // A guard at the end turns an overflow into a crash.
    if (context.uc_stack.ss_sp == MAP_FAILED || mprotect(context.uc_stack.ss_sp, 1 << 20, PROT_NONE) != 0) _exit(1);
    const auto serve = [] {
        for (std::size_t index = 0; recv(own_channel, &index, sizeof index, MSG_WAITALL) == sizeof index;) {
            const std::string text = run_guarded(*own_work, index);
            if (dprintf(own_channel, "%s%c", text.c_str(), '\0') < 0) break;
        }
        _exit(1);
    };
    makecontext(&context, serve, 0);
    setcontext(&context);
    _exit(1);
}

class Worker {
public:
    Worker(const Work& work, const WorkerLimits& limits) : allowed_seconds_(limits.seconds + grace_seconds) {
        std::array<int, 2> ends{};
        checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a channel");
        std::fflush(nullptr);
        const pid_t parent = getpid();
        process_ = checked(fork(), "cannot start a worker");
        if (process_ == 0) run_worker(work, limits, ends[1], parent);
        close(ends[1]);
        channel_ = ends[0];
    }
    Worker(const Worker&) = delete;
    ~Worker() {
        close(channel_);
        if (process_ == 0) return;
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    // If the worker is gone, `advance` finds that out.
    void start(std::size_t index) {
        index_ = index;
        start_ = Deadline::now();
        output_.clear();
        send(channel_, &index, sizeof index, MSG_NOSIGNAL);
    }
    RunningTask task() const { return {index_, Deadline::now() - start_}; }
    pollfd request() const { return {channel_, POLLIN, 0}; }

    std::optional<Ending> advance(bool has_news) {
        if (!has_news) {
            if (task().seconds < allowed_seconds_) return std::nullopt;
            return trouble("time ran out, and the worker was stopped");
        }
        std::array<char, 1 << 16> buffer;
        if (const ssize_t count = read(channel_, buffer.data(), buffer.size()); count > 0) {
            if (output_.append(buffer.data(), count).back() != '\0') return std::nullopt;
            return Ending{output_.front() == answer_mark, output_.substr(1, output_.size() - 2), task().seconds};
        }
        int status = 0;
        checked(waitpid(std::exchange(process_, 0), &status, 0), "cannot wait for a worker");
        if (WIFSIGNALED(status)) return trouble(fmt::format("the worker died: {}", strsignal(WTERMSIG(status))));
        return trouble("the worker ended without a result");
    }

private:
    Ending trouble(std::string text) const { return {false, std::move(text), task().seconds}; }

    double allowed_seconds_;
    pid_t process_ = 0;
    int channel_ = -1;
    std::size_t index_ = 0;
    double start_ = 0;
    std::string output_;
};

} // namespace

void run_in_processes(std::size_t count, const Work& task, const WorkerLimits& limits,
                      const std::function<void(std::size_t, const Ending&)>& on_end, const Watcher& watch) {
    constexpr int poll_milliseconds = 100;
    const StopSignals signals;
    std::list<Worker> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        while (next < count && running.size() < limits.jobs) running.emplace_back(task, limits).start(next++);
        std::vector<RunningTask> tasks(running.size());
        std::ranges::transform(running, tasks.begin(), &Worker::task);
        if (watch) watch(tasks);
        std::vector<pollfd> channels(running.size());
        std::ranges::transform(running, channels.begin(), &Worker::request);
        poll(channels.data(), channels.size(), poll_milliseconds);
        if (stop_signal != 0) throw Interrupted{stop_signal};
        auto worker = running.begin();
        for (const pollfd& channel : channels) {
            const std::size_t index = worker->task().index;
            const std::optional<Ending> ending = worker->advance(channel.revents != 0);
            // A new worker would pay for every page of its memory again.
            const bool goes_on = ending && ending->has_answer && next < count;
            if (goes_on) worker->start(next++);
            worker = !ending || goes_on ? std::next(worker) : running.erase(worker);
            if (ending) on_end(index, *ending);
        }
    }
}

} // namespace assay
