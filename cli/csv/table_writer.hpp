#pragma once

#include "csv/table.hpp"
#include "io/output.hpp"

#include <aliquot/amount.hpp>

#include <span>
#include <string>

namespace aliquot::cli {

// Writes a table's rows again in its own dialect, with more columns. A cell's bytes do not change, except that one
// which a spreadsheet would run as a formula gains a leading apostrophe.
class TableWriter {
public:
    // While the table is on its header. That is written with the first row, so a file refused at once gives nothing.
    TableWriter(Table& table, std::span<const std::string> added_names, Output& output);

    // Writes the table's current row. With no parts, the added cells are empty.
    void write_row(std::span<const Amount> parts, int places, char mark);

    // Finishes the output.
    void finish();

private:
    void write_header(char mark);
    void write_cells(bool has_amount);

    Table& table_;
    Output& output_;
    std::span<const std::string> added_names_;
    std::string header_;
    std::string line_ending_;
    std::string rewritten_;
    char delimiter_;
    bool started_ = false;
};

} // namespace aliquot::cli
