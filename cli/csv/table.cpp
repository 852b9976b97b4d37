#include "csv/table.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <set>

namespace aliquot::cli {
namespace {

// Of two that cut a header into as many cells, the earlier wins: names hold commas more often than tabs.
constexpr std::string_view known_delimiters = "\t;|,";

constexpr std::array<std::string_view, 12> total_labels{"total",  "totals", "grand total", "subtotal", "sum",  "summe",
                                                        "gesamt", "totale", "totaal",      "suma",     "合計", "合计"};

bool take_byte_order_mark(Input& input) {
    while (input.window().size() < byte_order_mark.size() && input.extend()) {
    }
    const bool found = input.window().starts_with(byte_order_mark);
    input.consume(found ? byte_order_mark.size() : 0);
    return found;
}

bool is_one_of(std::string_view name, std::span<const std::string_view> names) {
    const std::wstring key = fold_name(name);
    return std::ranges::any_of(names, [&](std::string_view other) { return fold_name(other) == key; });
}

} // namespace

Table::Table(Input& input, std::span<const std::string_view> wanted, const Layout& layout)
    : rows_(input), has_byte_order_mark_(take_byte_order_mark(input)) {
    const std::string delimiters = layout.delimiter ? std::string{*layout.delimiter} : std::string(known_delimiters);
    const std::size_t last_row = layout.header_row.value_or(most_title_rows + 1);
    std::string likeliest; // The first line with a delimiter, to show where no header is found.
    refusing_at([&] { return rows_.place(); },
                [&] {
                    while (rows_.row_number() < last_row && rows_.next_line()) {
                        const std::string line(trim(rows_.raw()));
                        require_text(line);
                        const bool may_be_header = !layout.header_row || rows_.row_number() == last_row;
                        if (may_be_header && !line.empty() && try_header(wanted, delimiters)) {
                            return;
                        }
                        rows_.reread_as_line();
                        title_rows_ += line.find_first_not_of(known_delimiters) == std::string::npos ? 0 : 1;
                        if (may_be_header && likeliest.find_first_of(delimiters) == std::string::npos) {
                            likeliest = line.empty() ? likeliest : line;
                        }
                    }
                });
    if (names_.empty()) {
        const std::string rows =
            layout.header_row ? fmt::format("row {}", last_row) : fmt::format("the first {} rows", most_title_rows + 1);
        throw Refusal(likeliest.empty() && !layout.header_row
                          ? "has no rows; a header and a table under it are needed"
                          : fmt::format("has no column named {} in {}; the header may be {}; check the column's name, "
                                        "or give --header-row or --delimiter",
                                        quote(wanted.front()), rows, quote(likeliest, 400)));
    }
    wanted_column_ = *find_column(wanted);
}

bool Table::try_header(std::span<const std::string_view> wanted, std::string_view delimiters) {
    std::size_t widest = 0;
    char widest_delimiter = 0;
    std::size_t width = 0;
    for (const char delimiter : delimiters) {
        try {
            rows_.reread(delimiter);
        } catch (const Refusal&) {
            continue; // Quotes that pair up only around the right delimiter, or a title with a stray one.
        }
        const auto cells = rows_.cells();
        if (cells.size() > widest) {
            widest = cells.size();
            widest_delimiter = delimiter;
        }
        if (cells.size() > width &&
            std::ranges::any_of(cells, [&](const Cell& cell) { return is_one_of(cell.text, wanted); })) {
            width = cells.size();
            delimiter_ = delimiter;
        }
    }
    if (width == 0) {
        return false;
    }
    if (delimiter_ == ',' && widest_delimiter != ',') {
        throw Refusal(fmt::format("the cells of the header may be separated by commas or by {:?}; give --delimiter",
                                  widest_delimiter));
    }
    delimiter_ = width == 1 && delimiters.size() > 1 ? RowReader::no_delimiter : delimiter_;
    rows_.reread(delimiter_);
    for (const Cell& cell : rows_.cells()) {
        names_.emplace_back(trim(cell.text));
    }
    return true;
}

std::optional<std::size_t> Table::find_column(std::span<const std::string_view> names) const {
    std::vector<std::size_t> alike;
    std::vector<std::size_t> exact;
    for (std::size_t column = 0; column < width(); ++column) {
        if (is_one_of(names_[column], names)) {
            alike.push_back(column);
        }
        if (names.size() == 1 && names_[column] == names.front()) {
            exact.push_back(column);
        }
    }
    const auto& found = exact.empty() ? alike : exact;
    if (found.size() > 1) {
        throw Refusal(fmt::format("columns {} and {}, {} and {}, could both be meant; rename one", found[0] + 1,
                                  found[1] + 1, quote(names_[found[0]]), quote(names_[found[1]])));
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

bool Table::is_labelled_total() const {
    static const std::set<std::wstring> keys = [] {
        std::set<std::wstring> folded;
        std::ranges::transform(total_labels, std::inserter(folded, folded.end()), fold_name);
        return folded;
    }();
    return std::ranges::any_of(
        cells(), [](const Cell& cell) { return keys.contains(fold_name(cell.text.substr(0, cell.text.rfind(':')))); });
}

bool Table::next_row() {
    return refusing_at([&] { return rows_.place(); }, [&] { return advance(); });
}

bool Table::advance() {
    do {
        if (!rows_.next()) {
            return false;
        }
    } while (trim(cell(wanted_column_)).empty() && rows_.is_empty());
    if (rows_.cells().size() != width()) {
        check_uneven_row();
    }
    return true;
}

// Exports drop empty cells from the end of a row, or add them. Anything else may have moved the wanted cell.
void Table::check_uneven_row() const {
    const auto cells = rows_.cells();
    const auto refuse = [&](std::string_view advice) {
        throw Refusal(fmt::format("{} has {} cell{} where the header has {}; {}", quote(rows_.raw()), cells.size(),
                                  cells.size() == 1 ? "" : "s", width(), advice));
    };
    if (cells.size() <= wanted_column_) {
        refuse("remove the row if it is not part of the table");
    }
    if (cells.size() == wanted_column_ + 1) {
        if (rows_.line_ending().empty()) {
            refuse("the file seems to be cut short");
        }
        return;
    }
    const std::string_view wanted = cells[wanted_column_].raw;
    const std::string_view following = cells[wanted_column_ + 1].raw;
    const bool ends_with_places = wanted.size() > 2 && wanted.substr(wanted.size() - 3).find('.') != std::string::npos;
    const bool may_be_cut_number = delimiter_ == ',' && !wanted.empty() && is_digit(wanted.back()) &&
                                   !ends_with_places && !following.empty() && is_digit(following.front());
    const auto is_filled = [](const Cell& cell) { return !trim(cell.text).empty(); };
    if (may_be_cut_number || std::ranges::any_of(cells.subspan(this->cells().size()), is_filled)) {
        refuse(fmt::format("put quotes around any cell that holds a {:?}", delimiter_));
    }
}

std::string Table::place(std::size_t column) const {
    return fmt::format("{}, column {}", rows_.place(), quote(names_[column]));
}

} // namespace aliquot::cli
