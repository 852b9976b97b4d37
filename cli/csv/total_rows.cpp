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

// Every row is asked about, so nearly all must be turned away by one byte.
constexpr auto may_start_label = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        const auto starts_so = [&](std::wstring_view label) { return label[0] == static_cast<wchar_t>(byte | ' '); };
        table[byte] = byte <= ' ' || byte >= 0x80 || std::ranges::any_of(labels, starts_so);
    }
    return table;
}();

bool is_label(std::string_view text) {
    text = trim(text);
    return text.size() <= longest_label && std::ranges::count(labels, fold_name(text.substr(0, text.rfind(':')))) != 0;
}

bool is_blank(const Cell& cell) { return trim(cell.text).empty(); }

} // namespace

bool has_total_label(std::span<const Cell> cells) { return std::ranges::any_of(cells, is_label, &Cell::text); }

bool mentions_total(std::span<const Cell> cells) {
    return has_total_label(cells) || std::ranges::any_of(cells, [](const Cell& cell) {
               const std::string_view text = trim(cell.text);
               return is_label(text.substr(0, text.find(' '))) || is_label(text.substr(text.rfind(' ') + 1));
           });
}

bool is_bare_total(std::span<const Cell> cells) {
    if (const std::string_view start = cells.front().text;
        !start.empty() && !may_start_label[static_cast<unsigned char>(start.front())]) {
        return false;
    }
    const auto first = std::ranges::find_if_not(cells, is_blank);
    const auto is_number = [](const Cell& cell) {
        WrittenNumber number;
        return is_blank(cell) || scan_number(cell.text, number) || is_currency_sign(trim(cell.text));
    };
    return first != cells.end() && std::all_of(first + 1, cells.end(), is_number) && is_label(first->text);
}

} // namespace aliquot::cli
