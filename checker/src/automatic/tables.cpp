#include "automatic/tables.hpp"

#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using Row = std::pair<std::string, std::string>;

// A longer name pushes only its own row to the right.
constexpr std::size_t widest_name = 60;

std::string table(const Row& heading, std::vector<Row> rows) {
    if (rows.empty()) return "";
    rows.insert(rows.begin(), heading);
    std::size_t width = 0;
    for (const auto& [name, rest] : rows) width = std::max(width, name.size() <= widest_name ? name.size() : 0);
    std::string text = "\n";
    for (const auto& [name, rest] : rows) text += fmt::format("{:<{}}  {}\n", one_line(name), width, one_line(rest));
    return text;
}

std::string columns(const std::string& kind, const std::string& last) { return fmt::format("{:<8}  {}", kind, last); }

} // namespace

std::string function_tables(const std::vector<Result>& results, bool has_verdicts) {
    std::vector<Row> checked;
    std::vector<Row> skipped;
    for (const Result& result : results) {
        const std::string verdict = verdict_name(result.verdict) + (result.bounded ? " (bounded)" : "");
        if (result.verdict == Verdict::skipped) {
            skipped.emplace_back(result.name, result.reason);
        } else {
            checked.emplace_back(result.name, columns(result.kind, has_verdicts ? verdict : position(result.source)));
        }
    }
    return table({"Function", columns("Harness", has_verdicts ? "Verdict" : "Source")}, std::move(checked)) +
           table({"Skipped", "Reason"}, std::move(skipped)) + '\n';
}

} // namespace assay
