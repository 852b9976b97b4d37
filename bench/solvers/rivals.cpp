#include "rivals.hpp"

#include <fmt/format.h>

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>

namespace assay::bench {
namespace {

// A run below this is repeated, as a few milliseconds are noisy.
constexpr double noisy_seconds = 0.05;
constexpr int repeats = 5;

double seconds_of(const timeval& time) { return double(time.tv_sec) + double(time.tv_usec) / 1e6; }

// The program is killed once it has used the limit.
[[noreturn]] void become(std::vector<std::string> words, int output, double limit) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const auto microseconds = std::int64_t(limit * 1e6);
    const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    dup2(output, STDOUT_FILENO);
    execvp(arguments.front(), arguments.data());
    _exit(1);
}

} // namespace

Rival::Rival(std::vector<std::string> command, bool can_reset, std::filesystem::path script)
    : command_(std::move(command)), can_reset_(can_reset), script_(std::move(script)) {
    const std::string nothing = "(set-logic QF_BV)(assert false)(check-sat)";
    starting_seconds_ = least_of_runs({&nothing, 1}, 1).seconds;
}

Timing Rival::run(std::span<const std::string> obligations, double limit) const {
    std::ofstream(script_) << fmt::format("{}(exit)\n", fmt::join(obligations, "(reset)\n"));
    std::vector<std::string> words = command_;
    words.push_back(script_);
    std::array<int, 2> ends{};
    const pid_t process = pipe(ends.data()) == 0 ? fork() : -1;
    if (process < 0) throw std::runtime_error("cannot start " + name());
    if (process == 0) become(words, ends[1], limit + starting_seconds_);
    close(ends[1]);
    std::FILE* answers = fdopen(ends[0], "r");
    std::array<char, 256> line{};
    std::size_t refuted = 0;
    while (refuted < obligations.size() && std::fgets(line.data(), line.size(), answers) != nullptr &&
           line.data() == std::string_view("unsat\n")) {
        ++refuted;
    }
    kill(process, SIGKILL);
    std::fclose(answers);
    int status = 0;
    rusage usage{};
    wait4(process, &status, 0, &usage);
    const double seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime) - starting_seconds_;
    if (refuted == obligations.size()) return {Verdict::proved, seconds};
    if (line.data() == std::string_view("sat\n")) return {Verdict::failed, seconds};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) return {Verdict::unknown, limit};
    throw std::runtime_error(fmt::format("{} stopped on {}: {}", name(), script_.string(), line.data()));
}

Timing Rival::least_of_runs(std::span<const std::string> obligations, double limit) const {
    Timing least = run(obligations, limit);
    for (int round = 1; round < repeats && least.verdict != Verdict::unknown && least.seconds < noisy_seconds; ++round)
        least = std::ranges::min(least, run(obligations, limit), {}, &Timing::seconds);
    return least;
}

Timing Rival::solve(std::span<const std::string> obligations, double limit) const {
    const std::size_t step = can_reset_ ? obligations.size() : 1;
    Timing total{Verdict::proved, 0};
    for (std::size_t first = 0; first < obligations.size() && total.verdict == Verdict::proved; first += step) {
        const Timing part = least_of_runs(obligations.subspan(first, step), limit - total.seconds);
        total = {part.verdict, total.seconds + std::max(part.seconds, 0.0)};
        if (total.verdict == Verdict::unknown || total.seconds >= limit) return {Verdict::unknown, limit};
    }
    return total;
}

} // namespace assay::bench
