#include "ratio_reporter.hpp"

#include "subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace aliquot::bench {

RatioReporter::RatioReporter(Comparisons comparisons, std::ostream& results)
    : comparisons_(std::move(comparisons)), results_(results) {}

bool RatioReporter::ReportContext(const Context& /*context*/) {
    GetOutputStream() << fmt::format("Built by {}: times faster, and median CPU time for each payment\n",
                                     kernel_compiler());
    return true;
}

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.aggregate_name == "median") {
            median_seconds_[run.run_name.function_name] = 1 / run.counters.at("items_per_second");
        } else if (run.aggregate_name == "cv") {
            variations_.push_back(run.counters.at("items_per_second"));
        }
    }
}

void RatioReporter::Finalize() {
    if (variations_.empty()) {
        return;
    }
    std::ostream& out = GetOutputStream();
    std::string previous;
    for (const Comparison& line : comparisons_) {
        if (!median_seconds_.contains(line.ours) || !median_seconds_.contains(line.theirs)) {
            continue; // A filter left it out.
        }
        const double ours = median_seconds_.at(line.ours) / line.scale;
        const double theirs = median_seconds_.at(line.theirs);
        const std::string detail = line.detail.empty() ? "" : fmt::format(R"(, "detail": "{}")", line.detail);
        results_ << fmt::format(R"({{"row": "{}"{}, "case": "{}", "build": "{}", "ours": {:.4e}, "theirs": {:.4e}}})",
                                line.row, detail, line.size, kernel_compiler(), ours, theirs)
                 << '\n';
        if (const std::string title = line.row + " " + line.detail; std::exchange(previous, title) != title) {
            out << fmt::format("\n{:<38}", title);
        }
        out << fmt::format(" | {}: {:5.2f}x {:6.2f} ns", line.size, theirs / ours, 1e9 * ours);
    }
    std::ranges::sort(variations_);
    out << fmt::format("\n\nCoefficient of variation across repetitions: median {:.1f}%, worst {:.1f}%\n\n",
                       100 * variations_[variations_.size() / 2], 100 * variations_.back());
}

} // namespace aliquot::bench
