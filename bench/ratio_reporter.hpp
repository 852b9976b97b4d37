// Prints the benchmark's medians as a table of ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace aliquot::bench {

// A row of the table: how many times faster one piece of work is than another.
struct Comparison {
    std::string work;
    std::string against;
};

// Expects repeated benchmarks named WORK/RECIPIENTS, which count payments as their items.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    RatioReporter(std::vector<Comparison> comparisons, std::vector<std::size_t> recipient_counts);

    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

private:
    [[nodiscard]] std::string row(const Comparison& comparison) const;

    std::vector<Comparison> comparisons_;
    std::vector<std::size_t> recipient_counts_;
    std::map<std::string, double> median_nanoseconds_;
    std::vector<double> variations_;
};

} // namespace aliquot::bench
