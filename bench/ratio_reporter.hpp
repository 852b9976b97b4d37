// Prints the benchmark's medians as ratios, and appends them to a results file.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

namespace aliquot::bench {

// One line of the results. `ours` and `theirs` name benchmarks.
struct Comparison {
    std::string row;
    // Empty where the row has one kind of work.
    std::string detail;
    std::string size;
    std::string ours;
    std::string theirs;
    // How many times more work one of our items is.
    double scale = 1;
};

using Comparisons = std::vector<Comparison>;

// Expects repeated benchmarks that count their items.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    RatioReporter(Comparisons comparisons, std::ostream& results);

    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

private:
    Comparisons comparisons_;
    std::ostream& results_;
    std::map<std::string, double> median_seconds_;
    std::vector<double> variations_;
};

} // namespace aliquot::bench
