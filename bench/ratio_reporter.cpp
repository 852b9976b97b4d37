#include "ratio_reporter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <utility>

namespace aliquot::bench {

RatioReporter::RatioReporter(Table table) : table_(std::move(table)) {}

bool RatioReporter::ReportContext(const Context& context) {
    PrintBasicContext(&GetOutputStream(), context);
    return true;
}

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.aggregate_name == "median") {
            median_nanoseconds_[run.run_name.function_name] = 1e9 / run.counters.at("items_per_second");
        } else if (run.aggregate_name == "cv") {
            variations_.push_back(run.counters.at("items_per_second"));
        }
    }
}

// Empty where the work was filtered out, or needs a path that this processor lacks.
std::string RatioReporter::row(const Comparison& comparison) const {
    std::string text = fmt::format("| {:<28} | {:<37} |", comparison.work, comparison.against);
    for (const std::size_t count : table_.recipient_counts) {
        const auto ours = median_nanoseconds_.find(fmt::format("{}/{}", comparison.work, count));
        const auto theirs = median_nanoseconds_.find(fmt::format("{}/{}", comparison.against, count));
        if (ours == median_nanoseconds_.end() || theirs == median_nanoseconds_.end()) {
            return "";
        }
        text += fmt::format(" {:5.2f}x {:5.2f} ns |", theirs->second / ours->second, ours->second);
    }
    return text + "\n";
}

void RatioReporter::Finalize() {
    if (variations_.empty()) {
        return;
    }
    std::ostream& out = GetOutputStream();
    out << "\nTimes faster, and median CPU time for each " << table_.item << "\n\n";
    out << fmt::format("| {:<28} | {:<37} |", "Work", "Against");
    for (const std::size_t count : table_.recipient_counts) {
        out << fmt::format(" {:4} recipients |", count);
    }
    out << "\n";
    for (const Comparison& comparison : table_.comparisons) {
        out << row(comparison);
    }
    std::ranges::sort(variations_);
    out << fmt::format("\nCoefficient of variation across repetitions: median {:.1f}%, worst {:.1f}%\n\n",
                       100 * variations_[variations_.size() / 2], 100 * variations_.back());
}

} // namespace aliquot::bench
