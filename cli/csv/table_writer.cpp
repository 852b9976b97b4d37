#include "csv/table_writer.hpp"

#include "text/number.hpp"
#include "text/text.hpp"

#include <csv.h>

#include <algorithm>
#include <array>

namespace aliquot::cli {
namespace {

constexpr bool starts_formula(char byte) { return byte == '=' || byte == '+' || byte == '-' || byte == '@'; }

// The first bytes of a formula, or of blanks that a spreadsheet may skip before one.
constexpr auto may_start_formula = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = starts_formula(static_cast<char>(byte)) || byte <= ' ' || byte >= 0x80;
    }
    return table;
}();

bool is_formula(std::string_view text) {
    if (text.empty() || !may_start_formula[static_cast<unsigned char>(text.front())]) {
        return false;
    }
    text = trim(text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())));
    WrittenNumber number;
    return !text.empty() && starts_formula(text.front()) && !scan_number(text, number) && !is_accounting_zero(text);
}

std::string in_quotes(std::string_view text) {
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

std::string new_cell(std::string_view text, char delimiter) {
    std::string cell = (is_formula(text) ? "'" : "") + std::string(text);
    return cell.find_first_of(std::string{delimiter, '"', '\r', '\n'}) == std::string::npos ? cell : in_quotes(cell);
}

// Where the text of a cell in quotes starts, or 0 if it has none.
std::size_t after_opening_quote(std::string_view raw) {
    const std::size_t first = raw.find_first_not_of(" \t");
    return first != std::string_view::npos && raw[first] == '"' ? first + 1 : 0;
}

// `delimiter` is the output's, which a table of one column did not have.
void rewrite(const Table& table, char delimiter, std::string& row) {
    row.clear();
    for (const Cell& cell : table.cells()) {
        const std::size_t start = after_opening_quote(cell.raw);
        if (start == 0 && cell.raw.find(delimiter) != std::string_view::npos) {
            row += new_cell(cell.raw, delimiter);
        } else {
            row.append(cell.raw.substr(0, start))
                .append(is_formula(cell.text) ? "'" : "")
                .append(cell.raw.substr(start));
        }
        row += delimiter;
    }
    row.append(table.width() - table.cells().size(), delimiter);
    row.pop_back();
}

} // namespace

TableWriter::TableWriter(Table& table, std::span<const std::string> added_names, Output& output)
    : table_(table),
      output_(output),
      added_names_(added_names),
      line_ending_(table.rows().line_ending().empty() ? "\n" : table.rows().line_ending()),
      delimiter_(table.delimiter() == RowReader::no_delimiter ? ',' : table.delimiter()) {
    rewrite(table_, delimiter_, header_);
}

// The decimal mark decides the delimiter for a table that had one column.
void TableWriter::write_header(char mark) {
    started_ = true;
    output_.write(table_.has_byte_order_mark() ? byte_order_mark : "");
    if (!table_.has_header()) {
        return;
    }
    if (table_.delimiter() == RowReader::no_delimiter && mark == ',') {
        delimiter_ = ';';
    }
    output_.write(header_);
    for (const std::string& name : added_names_) {
        output_.write(delimiter_ + new_cell(name, delimiter_));
    }
    output_.write(line_ending_);
}

void TableWriter::write_cells(bool has_amount) {
    bool unchanged = table_.rows().cells().size() == table_.width();
    if (delimiter_ != table_.delimiter()) {
        unchanged &= table_.rows().raw().find(delimiter_) == std::string_view::npos;
    }
    const Cell* const number = has_amount ? table_.cells().data() + table_.wanted_column() : nullptr;
    for (const Cell& cell : table_.cells()) {
        unchanged &= &cell == number || !is_formula(cell.text);
    }
    if (!unchanged) {
        rewrite(table_, delimiter_, rewritten_);
    }
    output_.write(unchanged ? table_.rows().raw() : rewritten_);
}

void TableWriter::write_row(std::span<const Amount> parts, int places, char mark) {
    if (!started_) {
        write_header(mark);
    }
    write_cells(!parts.empty());
    if (parts.empty()) {
        output_.write(std::string(added_names_.size(), delimiter_));
    }
    const char delimiter = delimiter_;
    const bool quoted = places > 0 && mark == delimiter;
    char* out = output_.reserve(parts.size() * (longest_decimal + 3) + 2);
    for (const Amount part : parts) {
        *out++ = delimiter;
        *out = '"';
        out = write_decimal(out + (quoted ? 1 : 0), part, places, mark);
        *out = '"';
        out += quoted ? 1 : 0;
    }
    out[0] = line_ending_.front();
    out[1] = line_ending_.back();
    output_.advance(out + line_ending_.size());
}

void TableWriter::finish() {
    if (!started_) {
        write_header('.');
    }
    output_.finish();
}

} // namespace aliquot::cli
