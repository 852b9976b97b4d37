#include "markdown.hpp"

#include "goals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace aliquot::bench {
namespace {

constexpr std::string_view include_row = "include-time";
constexpr std::string_view growth_prefix = "growth-";
constexpr double most_include_seconds = 0.2;

using Cells = std::vector<std::string>;

std::string line_of(const Cells& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line += ' ';
        for (const char character : cell) {
            line += character == '|' ? "\\|" : std::string(1, character);
        }
        line += " |";
    }
    return line + '\n';
}

std::string table_of(std::string_view title, const Cells& header, const std::string& lines) {
    if (lines.empty()) {
        return fmt::format("### {}\n\nNot measured.\n", title);
    }
    return fmt::format("### {}\n\n{}{}{}", title, line_of(header), line_of(Cells(header.size(), "---")), lines);
}

int places_for_three_digits(double value) { return value < 10 ? 2 : value < 100 ? 1 : 0; }

// Rounded against us, so that a near miss never reads as the target.
std::string ratio_of(const Result& result, Measure measure) {
    const bool is_time = measure == Measure::multiple_of_time;
    const double ratio = is_time ? result.ours / result.theirs : result.speed();
    const int places = places_for_three_digits(ratio);
    const double scale = std::pow(10, places);
    constexpr double float_error = 1e-9;
    const double digits = is_time ? std::ceil(ratio * scale - float_error) : std::floor(ratio * scale + float_error);
    return fmt::format("{:.{}f}", digits / scale, places);
}

std::string time_of(double seconds) {
    constexpr std::array units{"s", "ms", "µs", "ns"};
    std::size_t unit = 0;
    for (; seconds < 1 && unit + 1 < units.size(); ++unit) {
        seconds *= 1000;
    }
    return fmt::format("{:.{}f} {}", seconds, places_for_three_digits(seconds), units[unit]);
}

std::string name_of(const Result& result) {
    Cells words{result.detail, result.case_name, result.build};
    std::erase(words, "");
    return fmt::format("{}", fmt::join(words, ", "));
}

std::string describe(const Result& result, Measure measure) {
    return fmt::format("{}x: {} against {} ({})", ratio_of(result, measure), time_of(result.ours),
                       time_of(result.theirs), name_of(result));
}

// For each count of recipients, each build's worst ratio.
void add_columns(Cells& cells, const Results& results, Measure measure) {
    for (const std::string_view column : columns) {
        std::map<std::string, const Result*> worst;
        for (const Result& result : results) {
            if (result.case_name == column) {
                const Result*& held = worst[result.build];
                held = held == nullptr || result.speed() < held->speed() ? &result : held;
            }
        }
        std::string& cell = cells.emplace_back();
        for (const auto& [build, result] : worst) {
            cell.append(cell.empty() ? "" : " / ").append(ratio_of(*result, measure));
        }
    }
}

std::string target_of(const Goal& goal) {
    if (goal.measure == Measure::multiple_of_time) {
        return fmt::format("at most {}x its time", goal.target);
    }
    if (goal.target_from_8_recipients != goal.target) {
        return fmt::format("{}x; {}x from 8", goal.target, goal.target_from_8_recipients);
    }
    return fmt::format("{}x{}", goal.target, goal.measure == Measure::mean_times_faster ? ", geometric mean" : "");
}

std::string verdict_of(const Goal& goal, const Results& results) {
    const auto met = std::ranges::count_if(results, [&](const Result& result) { return goal.is_met_by(result); });
    if (met != std::ssize(results)) {
        return met == 0 ? "no" : fmt::format("in {} of {} cases", met, results.size());
    }
    return goal.is_covered_by(results) ? "yes" : "partly measured";
}

std::string targets_table(const Results& all) {
    std::string lines;
    for (const Goal& goal : goals()) {
        const Results results = goal.judged(all);
        Cells cells{std::string(goal.work), std::string(goal.against), target_of(goal)};
        add_columns(cells, results, goal.measure);
        const auto worst = std::ranges::min_element(
            results, {}, [&](const Result& result) { return result.speed() / goal.least_speed(result.case_name); });
        cells.push_back(results.empty() ? "" : describe(*worst, goal.measure));
        cells.push_back(results.empty() ? "not measured" : verdict_of(goal, results));
        lines += line_of(cells);
    }
    return table_of("Targets", {"Work", "Against", "Target", "2 recipients", "4", "8", "32", "Worst case", "Met"},
                    lines) +
           "\nA ratio says how many times faster ours is, unless the target is a multiple of a time. Each is the worst "
           "of its\nkinds of work. Two in a cell are for clang, then g++.\n";
}

std::string growth_table(const Results& results) {
    std::string lines;
    for (const Result& result : results) {
        if (result.row.starts_with(growth_prefix)) {
            lines += line_of({result.row.substr(growth_prefix.size()), name_of(result), time_of(result.theirs),
                              time_of(result.ours), ratio_of(result, Measure::multiple_of_time) + "x"});
        }
    }
    return table_of("Growth", {"Ten times the", "Case", "Each item, usual size", "At ten times", "Ratio"}, lines);
}

// Ours is what the header adds to a compile.
std::string include_table(const Results& results) {
    std::string lines;
    for (const Result& result : results) {
        if (result.row == include_row) {
            lines += line_of({name_of(result), fmt::format("{:.3f} s", result.ours),
                              fmt::format("under {} s", most_include_seconds),
                              result.ours < most_include_seconds ? "yes" : "no"});
        }
    }
    return table_of("Include time", {"Header", "Adds to a compile", "Target", "Met"}, lines);
}

bool is_further(std::string_view row) {
    return row != include_row && !row.starts_with(growth_prefix) &&
           std::ranges::find(goals(), row, &Goal::row) == goals().end();
}

std::string further_table(const Results& all) {
    std::map<std::pair<std::string, std::string>, Results> groups;
    for (Result result : all) {
        if (is_further(result.row)) {
            Results& group = groups[{result.row, std::exchange(result.detail, "")}];
            group.push_back(std::move(result));
        }
    }
    std::string lines;
    for (const auto& [key, results] : groups) {
        Cells cells{key.first, key.second};
        add_columns(cells, results, Measure::times_faster);
        cells.push_back(describe(*std::ranges::min_element(results, {}, &Result::speed), Measure::times_faster));
        lines += line_of(cells);
    }
    return table_of("Further figures", {"Benchmark", "Work", "2 recipients", "4", "8", "32", "Worst case"}, lines);
}

} // namespace

std::string to_markdown(const Results& results) {
    return fmt::format("{}\n{}\n{}\n{}", targets_table(results), growth_table(results), include_table(results),
                       further_table(results));
}

} // namespace aliquot::bench
