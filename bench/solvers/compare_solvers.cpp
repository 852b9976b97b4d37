// Times assay's solving beside Z3, cvc5 and Boolector on its exported obligations.
// Usage, from the checkout's root: compare-solvers ASSAY WORK_FOLDER CASES_FOLDER RESULTS [LIMIT_SECONDS]
#include "rivals.hpp"
#include "store/files.hpp"
#include "support/file_name.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>

namespace assay::bench {
namespace {

namespace fs = std::filesystem;

constexpr int repeats = 3;
// A rival's time less its start is no more exact than this, so neither side counts as quicker.
constexpr double least_seconds = 1e-4;

struct Source {
    fs::path file;
    std::string filter = {};
};

// By harness, in order.
std::map<std::string, std::vector<std::string>> read_obligations(const fs::path& folder) {
    std::vector<fs::path> files(fs::directory_iterator(folder), {});
    std::ranges::sort(files);
    std::map<std::string, std::vector<std::string>> obligations;
    for (const fs::path& file : files) obligations[file.stem().stem()].push_back(read_file(file));
    return obligations;
}

class Bench {
public:
    Bench(std::string assay, const fs::path& work, const fs::path& results, double limit)
        : assay_(std::move(assay)),
          work_(work),
          results_(results, std::ios::app),
          limit_(limit),
          rivals_{{{{"boolector", "--smt2"}, false, work / "script.smt2"},
                   {{"z3"}, true, work / "script.smt2"},
                   {{"cvc5"}, true, work / "script.smt2"}}} {}

    // With `records_each`, the table of results takes the mean itself.
    void compare(const std::string& row, const std::vector<Source>& sources, bool records_each) {
        fmt::print("\n{:<48}{:>10}{:>10}  {:<10}{:>9}\n", row + ", in ms", "assay", "the best", "is", "ratio");
        ours_ = theirs_ = count_ = unanswered_ = 0;
        for (const Source& source : sources) {
            if (fs::exists(source.file)) compare(source, records_each ? row : "");
        }
        const double ours = std::exp(ours_ / count_);
        const double theirs = std::exp(theirs_ / count_);
        const std::string summary = fmt::format("mean of {}; no rival answers {} in {} s", count_, unanswered_, limit_);
        fmt::print("{:.2f} times as fast: {}\n", theirs / ours, summary);
        if (!records_each) record(row, summary, ours, theirs);
    }

private:
    void compare(const Source& source, const std::string& row) {
        const fs::path folder = work_ / "queries";
        fs::remove_all(folder);
        std::vector<Result> results = verify(source, fmt::format("--export '{}'", folder.string()));
        const auto obligations = read_obligations(folder);
        for (int round = 1; round < repeats; ++round) {
            const std::vector<Result> again = verify(source, "");
            for (std::size_t index = 0; index < results.size(); ++index)
                results[index] = std::ranges::min(results[index], again.at(index), {}, &Result::solving_seconds);
        }
        for (const Result& result : results) {
            // Rewriting alone settles some, which leaves a rival nothing to do.
            const auto found = obligations.find(safe_file_name(result.name));
            if (found == obligations.end()) continue;
            const double ours =
                result.verdict == Verdict::unknown ? limit_ : std::max(result.solving_seconds, least_seconds);
            const auto [name, best] = best_rival(result, found->second);
            fmt::print("{:<48}{:>10.2f}{:>10.2f}  {:<10}{:>9.2f}\n", result.name, ours * 1e3, best * 1e3, name,
                       best / ours);
            ours_ += std::log(ours);
            theirs_ += std::log(best);
            count_ += 1;
            unanswered_ += name.empty() ? 1 : 0;
            if (!row.empty()) record(row, source.file.stem().string() + " " + result.name, ours, best);
        }
    }

    // Each gets only as long as the best so far took.
    std::pair<std::string, double> best_rival(const Result& ours, const std::vector<std::string>& obligations) const {
        std::pair<std::string, double> best{"", limit_};
        for (const Rival& rival : rivals_) {
            const Timing timing = rival.solve(obligations, best.second);
            if (timing.verdict == Verdict::unknown) continue;
            if (ours.verdict != Verdict::unknown && (timing.verdict == Verdict::failed) != ours.has_counterexample)
                throw std::runtime_error(rival.name() + " disagrees on " + ours.name);
            best = {rival.name(), std::max(timing.seconds, least_seconds)};
        }
        return best;
    }

    std::vector<Result> verify(const Source& source, const std::string& options) const {
        const fs::path json = work_ / "results.json";
        const std::string command = fmt::format(
            "'{}' verify '{}' --filter '{}' --jobs 1 --no-cache --merge all --timeout {} --json '{}' {} "
            "-- -Ikernel/include -I. >/dev/null",
            assay_, source.file.string(), source.filter, limit_, json.string(), options);
        if (WEXITSTATUS(std::system(command.c_str())) == 2) throw std::runtime_error("this went wrong: " + command);
        return results_from_json(read_file(json));
    }

    void record(const std::string& row, const std::string& name, double ours, double theirs) {
        results_ << nlohmann::json{{"row", row}, {"case", name}, {"ours", ours}, {"theirs", theirs}} << '\n';
    }

    std::string assay_;
    fs::path work_;
    std::ofstream results_;
    double limit_;
    std::array<Rival, 3> rivals_;
    // Of the present group. The first two are sums of logarithms.
    double ours_ = 0;
    double theirs_ = 0;
    double count_ = 0;
    double unanswered_ = 0;
};

void run(Bench bench, const fs::path& cases) {
    if (!fs::exists(cases)) fmt::print("{} is not there, so its programs are left out.\n", cases.string());
    const fs::path own = "tests/checker/programs";
    bench.compare("assay-solving",
                  {{cases / "bits.cpp"},
                   {cases / "language.cpp"},
                   {cases / "undefined.cpp"},
                   {own / "bits_codes.cpp"},
                   {own / "bits_words.cpp"},
                   {own / "soundness_bounds.cpp"}},
                  true);
    bench.compare("`assay` solving wide arithmetic",
                  {{"proofs/complete/split_part.cpp", "part_exact"},
                   {"proofs/complete/split_part.cpp", "part_monotone"},
                   {"proofs/complete/split.cpp", "conservation_n02"},
                   {"proofs/complete/split.cpp", "rounding_n02"},
                   {"proofs/complete/split.cpp", "rounding_n32"},
                   {"proofs/complete/batch.cpp", "avx512_n02"},
                   {cases / "arithmetic.cpp"}},
                  false);
}

} // namespace
} // namespace assay::bench

int main(int count, char** arguments) {
    try {
        if (count != 5 && count != 6)
            throw std::runtime_error("usage: compare-solvers ASSAY WORK_FOLDER CASES_FOLDER RESULTS [LIMIT_SECONDS]");
        std::filesystem::create_directories(arguments[2]);
        assay::bench::run({arguments[1], arguments[2], arguments[4], count == 6 ? std::stod(arguments[5]) : 3},
                          arguments[3]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
