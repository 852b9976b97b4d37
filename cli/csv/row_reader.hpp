#pragma once

#include "io/input.hpp"

#include <csv.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

struct Cell {
    std::string_view raw;  // The bytes between its delimiters.
    std::string_view text; // Without its quotes. It may have blanks around it.
};

// Reads the rows of a CSV file in constant memory, and keeps each row's own bytes so that it can be written again
// unchanged. Throws a Refusal for a row past a limit or with quotes that do not pair up.
class RowReader {
public:
    static constexpr std::size_t longest_cell = std::size_t{1} << 17;
    static constexpr std::size_t longest_row = 1'000'000;
    static constexpr char no_delimiter = '\x1f'; // For a table of one column.

    explicit RowReader(Input& input);
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;
    ~RowReader();

    // Moves to the next row, which ends the life of the views into this one. False at the end of the input.
    bool next();

    // The same, but takes one line as one cell, whatever quotes it has.
    bool next_line();

    // Reads the current row again, and all later ones, with another delimiter.
    void reread(char delimiter);

    // Reads the current row again as next_line would.
    void reread_as_line();

    // Goes back, once, to the row at which remember was called.
    void remember();
    void rewind();

    [[nodiscard]] std::span<const Cell> cells() const { return {cells_.data(), cell_count_}; }
    [[nodiscard]] std::string_view raw() const { return input_.window().substr(0, length_); }
    [[nodiscard]] std::string_view line_ending() const { return input_.window().substr(length_, ending_length_); }
    [[nodiscard]] bool is_empty() const;

    // From 1, as a spreadsheet counts.
    [[nodiscard]] std::size_t row_number() const { return count_.rows; }
    // "row 7", with the line as well where cells of several lines came before.
    [[nodiscard]] std::string place() const;

private:
    struct Count {
        std::size_t rows = 0;
        std::size_t lines_within_cells = 0;
    };

    bool leave_row();
    void read_row();
    bool cut_plain_line();
    void parse_quoted_row();
    void locate_parsed_cells();
    void add_cell(std::string_view raw, std::string_view text);
    std::size_t find_line_end(std::size_t from);
    void finish_row();

    Input& input_;
    char delimiter_ = no_delimiter;
    std::vector<Cell> cells_;
    std::size_t cell_count_ = 0;
    std::size_t length_ = 0;
    std::size_t ending_length_ = 0;
    std::size_t lines_within_row_ = 0;
    Count count_;
    Count remembered_;

    csv_parser parser_{};
    std::string parsed_text_;
    std::vector<std::size_t> parsed_lengths_;
    bool parsed_whole_row_ = false;
};

} // namespace aliquot::cli
