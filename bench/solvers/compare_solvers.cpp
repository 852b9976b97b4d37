// Times each harness under --engine auto and --engine sat, and Z3 and cvc5 on its exported obligations.
// Usage, from the checkout's root: compare-solvers ASSAY WORK_FOLDER CASES_FOLDER [LIMIT_SECONDS]
#include "support/deadline.hpp"
#include "verify/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>
#include <sstream>
#include <thread>

namespace {

namespace fs = std::filesystem;
using assay::Verdict;

// A time-out counts as this, so a lower limit can only lower the ratios.
int limit_seconds = 60;
// The quick run is repeated, as one run of a few milliseconds is noisy.
constexpr std::size_t repeats = 5;

struct Timing {
    Verdict verdict = Verdict::unknown;
    double seconds = limit_seconds;
};

struct Row {
    std::string file;
    std::string harness;
    Timing automatic;
    // --engine sat, Z3, cvc5.
    std::array<Timing, 3> others = {};
};

struct Group {
    std::string title;
    std::vector<Row> rows;
};

class Bench {
public:
    Bench(std::string assay, fs::path work) : assay_(std::move(assay)), work_(std::move(work)) {}

    // Exports the matching harnesses' obligations, and times them under --engine auto.
    void add(Group& group, const std::string& file, const std::string& filter) const {
        const std::vector<assay::Result> results = verify(file, filter, "--export '" + work_.string() + "'");
        std::array<std::vector<assay::Result>, repeats> runs;
        std::ranges::generate(runs, [&] { return verify(file, filter, ""); });
        for (std::size_t index = 0; index < results.size(); ++index) {
            std::ranges::sort(runs, {}, [index](const auto& run) { return run.at(index).seconds; });
            group.rows.push_back({file, results[index].name, timing_of(runs[repeats / 2][index])});
        }
    }

    void time_others(Row& row) const {
        const std::vector<assay::Result> results = verify(row.file, row.harness, "--engine sat");
        const auto result = std::ranges::find(results, row.harness, &assay::Result::name);
        if (result == results.end()) throw std::runtime_error("no result for " + row.harness);
        row.others = {timing_of(*result), ask("z3", row.harness), ask("cvc5", row.harness)};
    }

private:
    static Timing timing_of(const assay::Result& result) {
        return result.verdict == Verdict::unknown ? Timing{} : Timing{result.verdict, result.seconds};
    }

    std::vector<assay::Result> verify(const std::string& file, const std::string& filter,
                                      const std::string& options) const {
        const fs::path json = work_ / (filter + ".json");
        const std::string command = fmt::format(
            "'{}' verify '{}' --filter '{}' --jobs 1 --no-cache --timeout {} --json '{}' {} "
            "-- -Ikernel/include -I. >/dev/null",
            assay_, file, filter, limit_seconds, json.string(), options);
        if (WEXITSTATUS(std::system(command.c_str())) == 2) throw std::runtime_error("this went wrong: " + command);
        return assay::results_from_json((std::ostringstream() << std::ifstream(json).rdbuf()).str());
    }

    // One process gets all the obligations in order, and is timed up to its first `sat` or its last `unsat`.
    Timing ask(const std::string& solver, const std::string& harness) const {
        std::set<fs::path> obligations;
        for (const fs::directory_entry& entry : fs::directory_iterator(work_)) {
            if (entry.path().extension() == ".smt2" && entry.path().stem().stem() == harness) obligations.insert(entry);
        }
        const fs::path script = work_ / "scripts" / (harness + ".smt2");
        std::ofstream out(script);
        for (const fs::path& obligation : obligations) out << std::ifstream(obligation).rdbuf() << "(reset)\n";
        out.close();
        const double start = assay::Deadline::now();
        const std::string command =
            fmt::format("timeout -s KILL {} {} '{}' 2>/dev/null", limit_seconds, solver, script.string());
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answers(popen(command.c_str(), "r"), pclose);
        std::array<char, 256> line{};
        std::size_t refuted = 0;
        for (; refuted < obligations.size() && std::fgets(line.data(), line.size(), answers.get()) != nullptr;
             ++refuted) {
            const std::string_view answer = line.data();
            if (answer == "sat\n") return {Verdict::failed, assay::Deadline::now() - start};
            if (answer != "unsat\n") throw std::runtime_error(fmt::format("{} on {}: {}", solver, harness, answer));
        }
        if (refuted == obligations.size()) return {Verdict::proved, assay::Deadline::now() - start};
        if (assay::Deadline::now() - start < limit_seconds)
            throw std::runtime_error(solver + " stopped early on " + harness);
        return {};
    }

    std::string assay_;
    fs::path work_;
};

std::string cell(const Timing& timing) {
    return timing.verdict == Verdict::unknown ? fmt::format(">{}", limit_seconds)
                                              : fmt::format("{:.3f}", timing.seconds);
}

// Gives whether all verdicts agree.
bool print(const Group& group) {
    fmt::print("\n{}\n{:<46}{:>9}{:>9}{:>9}{:>9}{:>12}\n", group.title, "seconds", "auto", "sat", "z3", "cvc5",
               "best / auto");
    double over_best = 0;
    double over_sat = 0;
    unsigned lower_bounds = 0;
    bool agree = true;
    for (const auto& [file, harness, automatic, others] : group.rows) {
        const Timing best = std::ranges::min(others, {}, &Timing::seconds);
        const bool differs = std::ranges::any_of(others, [&](const Timing& other) {
            return other.verdict != Verdict::unknown && automatic.verdict != Verdict::unknown &&
                   other.verdict != automatic.verdict;
        });
        agree = agree && !differs;
        lower_bounds += best.verdict == Verdict::unknown ? 1 : 0;
        over_best += std::log(best.seconds / automatic.seconds);
        over_sat += std::log(others[0].seconds / automatic.seconds);
        fmt::print(
            "{:<46}{:>9}{:>9}{:>9}{:>9}{:>12}{}\n", harness, cell(automatic), cell(others[0]), cell(others[1]),
            cell(others[2]),
            fmt::format("{}{:.1f}", best.verdict == Verdict::unknown ? ">" : "", best.seconds / automatic.seconds),
            differs ? "  VERDICTS DIFFER" : "");
    }
    const auto count = double(group.rows.size());
    fmt::print(
        "geometric mean: auto is {0}{1:.2f}x as fast as the best of the three, and {0}{2:.2f}x as fast as sat; none of "
        "the three answers {3} of {4}\n",
        lower_bounds != 0 ? "over " : "", std::exp(over_best / count), std::exp(over_sat / count), lower_bounds,
        group.rows.size());
    return agree;
}

int run(const std::string& assay, const fs::path& work, const fs::path& cases) {
    fs::remove_all(work);
    fs::create_directories(work / "scripts");
    const Bench bench(assay, work);
    std::array<Group, 2> groups{{{"Wide nonlinear queries", {}}, {"Bit-level queries", {}}}};
    for (const char* filter : {"part_exact", "part_monotone"})
        bench.add(groups[0], "proofs/complete/split_part.cpp", filter);
    for (const char* filter : {"conservation_n02", "rounding_n02", "rounding_n32"})
        bench.add(groups[0], "proofs/complete/split.cpp", filter);
    bench.add(groups[0], "proofs/complete/batch.cpp", "avx512_n02");
    if (fs::exists(cases)) {
        bench.add(groups[0], cases / "arithmetic.cpp", "");
        bench.add(groups[1], cases / "bits.cpp", "");
    } else {
        fmt::print("{} is not there, so only the kernel is measured.\n", cases.string());
    }
    std::vector<Row*> rows;
    for (Group& group : groups) {
        for (Row& row : group.rows) rows.push_back(&row);
    }
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(std::max(1U, std::thread::hardware_concurrency()));
    std::ranges::generate(workers, [&] {
        return std::jthread([&] {
            for (std::size_t index = next++; index < rows.size(); index = next++) {
                bench.time_others(*rows[index]);
                fmt::print(stderr, "measured {} ({} of {})\n", rows[index]->harness, index + 1, rows.size());
            }
        });
    });
    workers.clear();
    return std::ranges::count_if(groups, [](const Group& group) { return !group.rows.empty() && !print(group); }) == 0
               ? 0
               : 1;
}

} // namespace

int main(int count, char** arguments) {
    try {
        if (count != 4 && count != 5)
            throw std::runtime_error("usage: compare-solvers ASSAY WORK_FOLDER CASES_FOLDER [LIMIT_SECONDS]");
        if (count == 5) limit_seconds = std::stoi(arguments[4]);
        return run(arguments[1], arguments[2], arguments[3]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
