#include "csv/total_rows.hpp"

#include "text/currency.hpp"
#include "text/number.hpp"
#include "text/text.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace aliquot::cli {
namespace {

// As fold_name gives them.
constexpr std::array<std::wstring_view, 17> labels{
    L"total",  L"totals", L"grandtotal",     L"subtotal",      L"sub-total", L"totalresult",
    L"sum",    L"summe",  L"gesamt",         L"zwischensumme", L"totale",    L"totalgénéral",
    L"totaal", L"suma",   L"gesamtergebnis", L"合計",          L"合计"};

constexpr std::size_t longest_label = 20; // In bytes, with its spaces and a colon.

// The first two bytes, whatever their letter case. Other pairs share these numbers.
constexpr std::size_t start_of(auto text) {
    return static_cast<std::size_t>(text[0] & 31) * 32 + static_cast<std::size_t>(text[1] & 31);
}

// Every row is asked about, and folding a name takes longer than splitting its row.
constexpr auto may_start_label = [] {
    std::array<bool, std::size_t{32} * 32> table{};
    for (const std::wstring_view label : labels) {
        table[start_of(label)] = true;
    }
    table[start_of("合")] = true;
    return table;
}();

bool is_label(std::string_view text) {
    text = trim(text);
    return text.size() >= 2 && may_start_label[start_of(text)] && text.size() <= longest_label &&
           std::ranges::count(labels, fold_name(text.substr(0, text.rfind(':')))) != 0;
}

bool is_blank(const Cell& cell) { return trim(cell.text).empty(); }

} // namespace

bool has_total_label(std::span<const Cell> cells) { return std::ranges::any_of(cells, is_label, &Cell::text); }

bool mentions_total(std::span<const Cell> cells, std::span<const std::string> payment) {
    return std::ranges::any_of(cells, [&](const Cell& cell) {
        const std::string_view text = trim(cell.text);
        return (is_label(text) || is_label(text.substr(0, text.find(' '))) ||
                is_label(text.substr(text.rfind(' ') + 1))) &&
               std::ranges::find(payment, text) == payment.end();
    });
}

bool is_bare_total(std::span<const Cell> cells) {
    const auto first = std::ranges::find_if_not(cells, is_blank);
    const auto is_number = [](const Cell& cell) {
        WrittenNumber number;
        return is_blank(cell) || scan_number(cell.text, number) || is_currency_sign(trim(cell.text));
    };
    return first != cells.end() && is_label(first->text) && std::all_of(first + 1, cells.end(), is_number);
}

} // namespace aliquot::cli
