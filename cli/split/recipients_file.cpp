#include "split/recipients_file.hpp"

#include "csv/number_column.hpp"
#include "csv/total_rows.hpp"
#include "io/input.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <array>

namespace aliquot::cli {
namespace {

constexpr std::array<std::string_view, 6> weight_names{"weight", "weights", "share", "shares", "percent", "percentage"};
constexpr std::array<std::string_view, 3> name_names{"name", "recipient", "payee"};

} // namespace

Recipients read_recipients_file(const std::string& path, const Notation& notation) {
    Input input(path, notation.encoding);
    Layout layout;
    layout.advice = "give it a header row that says name,weight";
    Table table(input, weight_names, layout);
    const auto name_column = table.find_column(name_names);
    NumberColumn column(table, std::nullopt, notation.decimal_mark);
    WeightScaler scaler;
    std::vector<std::string> names;
    while (table.next_row()) {
        if (trim(table.cell(table.wanted_column())).empty()) {
            throw Refusal(table.place(table.wanted_column()) + ": is empty; write 0 for a recipient who gets nothing");
        }
        const WrittenNumber& weight = column.read();
        if (has_total_label(table.cells())) {
            column.refuse("is labelled as a total, not a recipient; remove the row, or add to the name if it is one");
        }
        refusing_at([&] { return table.place(table.wanted_column()); }, [&] { scaler.add(weight); });
        names.emplace_back(name_column ? trim(table.cell(*name_column)) : "");
    }
    if (names.empty()) {
        throw Refusal("has no rows under its header; add one for each recipient");
    }
    complete_names(names);
    return {std::move(names), scaler.finish()};
}

} // namespace aliquot::cli
