#include "csv/table.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace aliquot::cli {
namespace {

// Of two that cut a header into as many cells, the earlier wins: names hold commas more often than tabs.
constexpr std::string_view known_delimiters = "\t;|,";

constexpr std::size_t most_listed_names = 30;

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

bool starts_with_digit(const Cell& cell) { return !cell.text.empty() && is_digit(cell.text.front()); }

} // namespace

std::vector<std::string> texts_of(std::span<const Cell> cells) {
    std::vector<std::string> texts(cells.size());
    std::ranges::transform(cells, texts.begin(), [](const Cell& cell) { return trim(cell.text); });
    return texts;
}

Table::Table(Input& input, std::span<const std::string_view> wanted, const Layout& layout)
    : rows_(input), has_byte_order_mark_(take_byte_order_mark(input)), has_header_(!layout.lacks_header) {
    refusing_at([&] { return rows_.place(); },
                [&] { has_header_ ? find_header(wanted, layout) : number_columns(layout.delimiter.value()); });
    const auto column = find_column(wanted);
    if (!column) {
        refuse_missing_column(wanted.front(), layout);
    }
    wanted_column_ = *column;
}

void Table::find_header(std::span<const std::string_view> wanted, const Layout& layout) {
    const std::string delimiters = layout.delimiter ? std::string{*layout.delimiter} : std::string(known_delimiters);
    const std::size_t last_row = layout.header_row.value_or(most_title_rows + 1);
    while (rows_.row_number() < last_row && rows_.next_line()) {
        const std::string line(trim(rows_.raw()));
        require_text(line);
        const bool may_be_header = !layout.header_row || rows_.row_number() == last_row;
        if (may_be_header && !line.empty() && try_header(wanted, delimiters)) {
            return;
        }
        rows_.reread_as_line();
        title_rows_ += line.find_first_not_of(known_delimiters) == std::string::npos ? 0 : 1;
    }
}

void Table::number_columns(char delimiter) {
    delimiter_ = delimiter;
    while (!is_before_first_row_ && rows_.next_line()) {
        require_text(rows_.raw());
        rows_.reread(delimiter);
        is_before_first_row_ = !rows_.is_empty();
    }
    while (is_before_first_row_ && names_.size() < rows_.cells().size()) {
        names_.push_back(std::to_string(names_.size() + 1));
    }
}

void Table::refuse_missing_column(std::string_view wanted, const Layout& layout) const {
    if (!names_.empty()) {
        throw Refusal(fmt::format("has no column {}; give --column a number from 1 to {}", quote(wanted), width()));
    }
    if (likeliest_names_.empty()) {
        throw Refusal(layout.header_row ? fmt::format("has nothing in row {}; check --header-row", *layout.header_row)
                                        : "has no rows");
    }
    std::string listed;
    for (const std::string& name :
         std::span(likeliest_names_).first(std::min(likeliest_names_.size(), most_listed_names))) {
        listed += (listed.empty() ? "" : ", ") + quote(name);
    }
    throw Refusal(fmt::format("has no column named {}; its columns seem to be {}{}; {}{}", quote(wanted), listed,
                              likeliest_names_.size() > most_listed_names ? " and more" : "",
                              std::ranges::all_of(likeliest_names_, is_utf8)
                                  ? ""
                                  : "they are not UTF-8, so give an encoding such as --encoding windows-1252; ",
                              layout.advice));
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
        // A later row must be wider, and have no number, to be a likelier header.
        if (likeliest_names_.empty() ||
            (cells.size() > likeliest_names_.size() && std::ranges::none_of(cells, starts_with_digit)) ||
            (cells.size() > widest && rows_.row_number() == likeliest_row_)) {
            likeliest_names_ = texts_of(cells);
            likeliest_row_ = rows_.row_number();
        }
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
    names_ = texts_of(rows_.cells());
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

bool Table::next_row() {
    return refusing_at([&] { return rows_.place(); }, [&] { return advance(); });
}

bool Table::advance() {
    if (std::exchange(is_before_first_row_, false)) {
        return true;
    }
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
        throw Refusal(fmt::format("{} has {} where the {} has {}; {}", quote(rows_.raw()),
                                  count_of(cells.size(), "cell"), has_header_ ? "header" : "first row", width(),
                                  advice));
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
