#include "goals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

namespace aliquot::bench {
namespace {

using enum Measure;

constexpr Goal all_goals[]{
    {"payment", "One payment below 2^63", "baseline", times_faster, 2, 2},
    {"payment-127", "One payment of 127 bits", "baseline", times_faster, 1.5, 2, 2},
    {"batch-avx512", "A batch of 1000", "baseline", times_faster, 10, 2},
    {"batch-avx2", "A batch of 1000, AVX2 alone", "baseline", times_faster, 5, 2},
    {"batch-large", "A batch of two million", "a plain copy", multiple_of_time, 1.2, 2},
    {"mixed", "Mixed sign and size", "uniform amounts", multiple_of_time, 1.5, 2},
    {"rules", "Rules, running splits, refunds", "`__int128`", times_faster, 2, 2},
    {"rules-boost", "Rules and the rest, 127 bits", "Boost `int256_t`", times_faster, 5, 2},
    {"plan-and-split", "Making a plan and splitting once", "validating, then baseline", times_faster, 1, 2},
    {"c", "The C library", "the call in C++", multiple_of_time, 1.2, 2},
    {"javascript-call", "JavaScript, one call", "dinero.js", times_faster, 10, 1},
    {"javascript-batch", "JavaScript, a batch", "dinero.js", times_faster, 100, 1},
    {"python-call", "Python, one call", "plain Python", times_faster, 2, 1},
    {"python-batch", "Python, a batch", "NumPy", times_faster, 5, 1},
    {"command", "`aliquot` on ten million CSV rows", "mawk", times_faster, 5},
    {"assay-cold", "`assay` on one small harness, cold", "clang", multiple_of_time, 1.5},
    {"assay-solving", "`assay` solving bits and memory", "best of Z3, cvc5, Boolector", mean_times_faster, 2},
    {"verify-complete", "`verify-complete`, cold", "its earlier time", times_faster, 2},
};

Result geometric_mean(const Results& results) {
    double ours = 0;
    double theirs = 0;
    for (const Result& result : results) {
        ours += std::log(result.ours);
        theirs += std::log(result.theirs);
    }
    const auto count = static_cast<double>(results.size());
    return {results.front().row,     "", fmt::format("mean of {}", results.size()), "", std::exp(ours / count),
            std::exp(theirs / count)};
}

} // namespace

std::span<const Goal> goals() { return all_goals; }

double Goal::least_speed(std::string_view case_name) const {
    const double due = case_name == columns[0] || case_name == columns[1] ? target : target_from_8_recipients;
    return measure == multiple_of_time ? 1 / due : due;
}

Results Goal::judged(const Results& all) const {
    Results own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const Result& result) { return result.row == row; });
    return measure == mean_times_faster && !own.empty() ? Results{geometric_mean(own)} : own;
}

bool Goal::is_covered_by(const Results& results) const {
    return std::ranges::all_of(columns, [&](std::string_view column) {
        std::set<std::string> found;
        for (const Result& result : results) {
            if (result.case_name == column) {
                found.insert(result.build);
            }
        }
        return found.size() >= builds;
    });
}

} // namespace aliquot::bench
