// A libFuzzer target for the parsers that we wrote. Their answers are checked independently.
#include "csv/number_column.hpp"
#include "csv/table.hpp"
#include "csv/table_writer.hpp"
#include "io/line_reader.hpp"
#include "split/plan_file.hpp"
#include "split/recipients.hpp"
#include "text/number.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace aliquot::cli;
using Rows = std::vector<std::vector<std::string>>;

// A file in memory that holds the text, until the next call.
std::string file_with(std::string_view text) {
    static const int descriptor = memfd_create("input", 0);
    const bool written =
        ftruncate(descriptor, 0) == 0 && pwrite(descriptor, text.data(), text.size(), 0) == std::ssize(text);
    assert(written);
    return fmt::format("/proc/self/fd/{}", descriptor);
}

bool is_converted(const Input& input) { return !input.source().encoding().empty(); }

// The digits times 10^places, worked out on the text alone. Empty if that has a fraction.
std::string shift_digits(const WrittenNumber& number, std::size_t places) {
    const std::size_t mark = number.mark == 0 ? std::string::npos : number.digits.find(number.mark);
    std::string fraction(mark == std::string::npos ? "" : number.digits.substr(mark + 1));
    if (fraction.find_first_not_of('0', places) != std::string::npos) {
        return "";
    }
    fraction.resize(places, '0');
    std::string digits = std::string(number.digits.substr(0, mark)) + fraction;
    std::erase_if(digits, [](char byte) { return !is_digit(byte); });
    digits.erase(0, digits.find_first_not_of('0'));
    return digits.empty() ? "0" : (number.negative ? "-" : "") + digits;
}

void check_number(std::string_view text, int places) {
    WrittenNumber number;
    if (!scan_number(text, number) || number.has_exponent) {
        return;
    }
    assert(std::cmp_equal(std::ranges::count_if(text, is_digit), number.digit_count));
    assert(number.negative ==
           (text.find_first_of("-(") != text.npos || text.find("−") != text.npos || text.find("–") != text.npos));
    const std::string expected = shift_digits(number, static_cast<std::size_t>(places));
    const auto value = scale_exactly(number, places);
    if (!value) {
        assert(expected.empty() || expected.size() >= 39);
        return;
    }
    assert(fmt::format("{}", *value) == expected);
    const std::string written = format_decimal(*value, places);
    assert(scan_number(written, number) && std::cmp_equal(number.places, places));
    assert(scale_exactly(number, places) == value);
}

void add_row(Rows& rows, std::vector<std::string> row) {
    for (std::string& cell : row) {
        cell = trim(cell);
    }
    if (row.size() > 1 || (row.size() == 1 && !row.front().empty())) {
        rows.push_back(std::move(row));
    }
}

// By libcsv alone, in one go.
Rows parse_whole(std::string_view text, char delimiter) {
    struct State {
        Rows rows;
        std::vector<std::string> row;
    } state;
    const auto on_cell = [](void* cell, std::size_t length, void* to) {
        static_cast<State*>(to)->row.emplace_back(static_cast<const char*>(cell), length);
    };
    const auto on_row = [](int, void* to) {
        add_row(static_cast<State*>(to)->rows, std::exchange(static_cast<State*>(to)->row, {}));
    };
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &state);
    csv_fini(&parser, on_cell, on_row, &state);
    csv_free(&parser);
    return state.rows;
}

void check_rows(std::string_view text, char delimiter) {
    Input input(file_with(text));
    RowReader reader(input);
    Rows rows;
    std::string bytes;
    for (bool more = reader.next_line(); more; more = reader.next()) {
        if (reader.row_number() == 1) {
            reader.reread(delimiter);
        }
        std::vector<std::string> row;
        for (const Cell& cell : reader.cells()) {
            row.emplace_back(cell.text);
            bytes.append(cell.raw).push_back(delimiter);
        }
        bytes.pop_back();
        bytes.append(reader.line_ending());
        add_row(rows, std::move(row));
    }
    assert(is_converted(input) || (bytes == text && rows == parse_whole(text, delimiter)));
}

void check_table(std::string_view text, int places) {
    Input input(file_with(text));
    Table table(input, std::array<std::string_view, 1>{"a"}, {});
    NumberColumn column(table, std::nullopt);
    Output output("/dev/null");
    const std::array<std::string, 1> names{"part"};
    TableWriter writer(table, names, output);
    while (table.next_row()) {
        const std::array parts{column.read_amount(places, "USD")};
        writer.write_row(parts, places, column.mark());
    }
}

void check_lines(std::string_view text) {
    Input input(file_with(text));
    LineReader reader(input);
    std::string joined;
    while (const auto line = reader.next()) {
        joined += *line;
    }
    std::string expected(text);
    std::erase_if(expected, [](char byte) { return byte == '\r' || byte == '\n'; });
    assert(joined == expected || is_converted(input));
}

void check_plan(std::string_view text) {
    const NamedTree tree = parse_plan(text);
    assert(tree.names.size() == tree.nodes.size() && aliquot::Tree<aliquot::Amount>::from_nodes(tree.nodes));
}

void check_weights(std::string_view text) {
    const Recipients recipients = parse_weights(text);
    assert(recipients.names.size() == recipients.weights.size() &&
           aliquot::WeightsView::from_weights(recipients.weights));
}

} // namespace

// The first byte chooses the parser and its setting, and the rest is the text.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT: libFuzzer's name
    if (size == 0) {
        return 0;
    }
    const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
    const int setting = data[0] / 8;
    try {
        switch (data[0] % 8) {
        case 0: check_rows(text, ",;\t"[setting % 3]); break;
        case 1: check_table(text, setting % 4); break;
        case 2: check_lines(text); break;
        case 3: check_plan(text); break;
        case 4: check_weights(text); break;
        case 5: parse_shares(text); break;
        default: check_number(text, setting);
        }
    } catch (const Refusal& refusal) {
        const std::string_view message = refusal.what();
        assert(std::ranges::none_of(message, [](unsigned char byte) { return byte < ' '; }));
    }
    return 0;
}
