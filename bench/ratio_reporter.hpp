// Prints the benchmark's medians as a table of ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace aliquot::bench {

// A row of the table: how many times faster one piece of work is than another.
struct Comparison {
    std::string work;
    std::string against;
};

struct Table {
    std::vector<Comparison> comparisons;
    std::span<const std::size_t> recipient_counts;
    // What the benchmarks count as their items.
    std::string item;
};

// Expects repeated benchmarks named WORK/RECIPIENTS.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    explicit RatioReporter(Table table);

    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

private:
    [[nodiscard]] std::string row(const Comparison& comparison) const;

    Table table_;
    std::map<std::string, double> median_nanoseconds_;
    std::vector<double> variations_;
};

} // namespace aliquot::bench
