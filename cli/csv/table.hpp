#pragma once

#include "csv/row_reader.hpp"
#include "io/input.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

// What the user has said about a file, where it should not be worked out.
struct Layout {
    std::optional<char> delimiter;
    std::optional<std::size_t> header_row;
    // The columns then go by their numbers, from 1. It needs a delimiter, which only names could confirm.
    bool lacks_header = false;
    // What to do if no column has the wanted name.
    std::string_view advice = "name one with --column, or give --delimiter, --header-row or --no-header";
};

// What the user has said about all the files of a command.
struct Notation {
    std::optional<char> decimal_mark;
    std::string encoding;
};

// Without the blanks around them.
std::vector<std::string> texts_of(std::span<const Cell> cells);

// The rows of a CSV file under its header, which is the first row that names the wanted column.
// Refusals name the row.
class Table {
public:
    static constexpr std::size_t most_title_rows = 100;

    // `wanted` has the names that the column may go by. Afterwards the current row is the first of the table.
    Table(Input& input, std::span<const std::string_view> wanted, const Layout& layout);

    // Moves to the next row that is not empty. False at the end.
    bool next_row();

    // Without the empty cells that some exports add past the last column. It may have fewer than the header.
    [[nodiscard]] std::span<const Cell> cells() const {
        return rows_.cells().first(std::min(rows_.cells().size(), width()));
    }
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column < rows_.cells().size() ? rows_.cells()[column].text : std::string_view();
    }

    // The column with one of these names. Refuses a name that two columns have.
    [[nodiscard]] std::optional<std::size_t> find_column(std::span<const std::string_view> names) const;

    [[nodiscard]] std::size_t wanted_column() const { return wanted_column_; }
    [[nodiscard]] std::span<const std::string> names() const { return names_; }
    [[nodiscard]] bool has_header() const { return has_header_; }
    [[nodiscard]] std::size_t width() const { return names_.size(); }
    [[nodiscard]] char delimiter() const { return delimiter_; }
    [[nodiscard]] bool has_byte_order_mark() const { return has_byte_order_mark_; }
    // Those above the header that are not empty.
    [[nodiscard]] std::size_t title_rows() const { return title_rows_; }

    [[nodiscard]] RowReader& rows() { return rows_; }
    // Such as: row 7, column "amount".
    [[nodiscard]] std::string place(std::size_t column) const;

private:
    bool advance();
    void find_header(std::span<const std::string_view> wanted, const Layout& layout);
    void number_columns(char delimiter);
    [[noreturn]] void refuse_missing_column(std::string_view wanted, const Layout& layout) const;
    bool try_header(std::span<const std::string_view> wanted, std::string_view delimiters);
    void check_uneven_row() const;

    RowReader rows_;
    std::vector<std::string> names_;
    std::vector<std::string> likeliest_names_; // Of the widest row so far, to show where no header is found.
    std::size_t likeliest_row_ = 0;
    std::size_t wanted_column_ = 0;
    char delimiter_ = RowReader::no_delimiter;
    bool has_byte_order_mark_ = false;
    bool has_header_;
    bool is_before_first_row_ = false;
    std::size_t title_rows_ = 0;
};

} // namespace aliquot::cli
