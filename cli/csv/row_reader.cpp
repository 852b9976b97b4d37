// A line whose only quotes are around whole cells is cut at its delimiters. libcsv parses every other row.
#include "csv/row_reader.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>

namespace aliquot::cli {
namespace {

static_assert(RowReader::longest_row + 1 <= Input::widest_window);
static_assert(std::endian::native == std::endian::little);

constexpr std::size_t block_size = 16;
static_assert(block_size <= Input::padding);

constexpr const char* quote_advice = "a cell that starts with a quote must end with one, and double any inside it";

// A bit for each byte of a block at which a line must be looked at: a delimiter, a quote or a line ending.
unsigned find_stops(const char* block, char delimiter) {
    using Bytes = char __attribute__((vector_size(block_size)));
    using Words = std::uint64_t __attribute__((vector_size(block_size)));
    Bytes bytes;
    std::memcpy(&bytes, block, sizeof bytes);
    const auto stops = std::bit_cast<Words>((bytes == delimiter) | (bytes == '"') | (bytes == '\n') | (bytes == '\r'));
    // Each byte keeps a bit of its own, and the product sums them in the top byte.
    const auto gather = [](std::uint64_t word) { return (word & 0x8040'2010'0804'0201) * 0x0101'0101'0101'0101 >> 56; };
    return static_cast<unsigned>(gather(stops[0]) | gather(stops[1]) << 8);
}

[[noreturn]] void refuse_long_row() {
    throw Refusal(fmt::format("is longer than {} bytes, the limit for a row; check for a quote that is never closed",
                              RowReader::longest_row));
}

// The length of the text once it is in quotes, if `raw` starts with just that, and otherwise 0.
std::size_t quoted_length(std::string_view raw, std::string_view text) {
    std::size_t length = 1;
    for (std::size_t at = text.find('"'); at != std::string_view::npos; at = text.find('"')) {
        length += at;
        if (length > raw.size() || !raw.substr(length).starts_with("\"\"")) {
            return 0;
        }
        length += 2;
        text.remove_prefix(at + 1);
    }
    length += text.size();
    return length < raw.size() && raw[length] == '"' ? length + 1 : 0;
}

} // namespace

RowReader::RowReader(Input& input) : input_(input) {
    csv_init(&parser_, 0);
    csv_set_blk_size(&parser_, longest_cell);
}

RowReader::~RowReader() { csv_free(&parser_); }

bool RowReader::leave_row() {
    input_.consume(length_ + ending_length_);
    count_.lines_within_cells += lines_within_row_;
    length_ = ending_length_ = lines_within_row_ = cell_count_ = 0;
    if (input_.window().empty() && !input_.extend()) {
        return false;
    }
    ++count_.rows;
    return true;
}

bool RowReader::next() {
    const bool found = leave_row();
    if (found) {
        read_row();
    }
    return found;
}

bool RowReader::next_line() {
    const bool found = leave_row();
    if (found) {
        reread_as_line();
    }
    return found;
}

void RowReader::reread(char delimiter) {
    delimiter_ = delimiter;
    read_row();
}

void RowReader::reread_as_line() {
    lines_within_row_ = cell_count_ = 0;
    length_ = find_line_end(0);
    finish_row();
    add_cell(raw(), raw());
}

void RowReader::remember() {
    input_.remember();
    remembered_ = count_;
}

void RowReader::rewind() {
    input_.rewind();
    count_ = remembered_;
    read_row();
}

bool RowReader::is_empty() const {
    return std::ranges::all_of(cells(), [](const Cell& cell) { return trim(cell.text).empty(); });
}

std::string RowReader::place() const {
    return count_.lines_within_cells == 0
               ? fmt::format("row {}", count_.rows)
               : fmt::format("row {} (line {})", count_.rows, count_.rows + count_.lines_within_cells);
}

void RowReader::read_row() {
    lines_within_row_ = 0;
    bool is_plain = cut_plain_line();
    if (is_plain && length_ + 1 >= input_.window().size()) { // The line, or its ending, may go on.
        find_line_end(0);
        is_plain = cut_plain_line();
    }
    if (!is_plain) {
        parse_quoted_row();
    }
    finish_row();
    if (length_ > longest_cell) {
        const auto longest = std::ranges::max_element(cells(), {}, [](const Cell& cell) { return cell.text.size(); });
        if (longest->text.size() > longest_cell) {
            throw Refusal(
                fmt::format("the cell {} is longer than {} bytes, the limit for a cell; check for a quote "
                            "that is not closed where it should be",
                            quote(longest->text), longest_cell));
        }
    }
}

// False if the line has another quote, or ends within a cell.
bool RowReader::cut_plain_line() {
    const char* const line = input_.window().data();
    const char delimiter = delimiter_;
    const char* start = line;
    std::size_t count = 0;
    std::size_t quotes = 0; // In this cell.
    for (const char* block = line;; block += block_size) {
        if (count + block_size > cells_.size()) {
            cells_.resize(2 * (count + block_size));
        }
        Cell* const cells = cells_.data();
        for (unsigned stops = find_stops(block, delimiter); stops != 0; stops &= stops - 1) {
            const char* const stop = block + std::countr_zero(stops);
            if (*stop == '"') {
                if (quotes++ == 0 && stop != start) {
                    return false;
                }
                continue;
            }
            if (quotes == 0) {
                cells[count++] = {{start, stop}, {start, stop}};
            } else if (quotes == 2 && stop[-1] == '"') {
                cells[count++] = {{start, stop}, {start + 1, stop - 1}};
                quotes = 0;
            } else if (quotes == 1 && *stop == delimiter) {
                continue;
            } else {
                return false;
            }
            start = stop + 1;
            if (*stop != delimiter) {
                cell_count_ = count;
                length_ = static_cast<std::size_t>(stop - line);
                return true;
            }
        }
    }
}

// Gives the parser a line at a time, so that it stops at the end of the row.
void RowReader::parse_quoted_row() {
    const auto on_cell = [](void* text, std::size_t length, void* self) {
        auto& reader = *static_cast<RowReader*>(self);
        reader.parsed_text_.append(static_cast<const char*>(text), length);
        reader.parsed_lengths_.push_back(length);
    };
    const auto on_row = [](int, void* self) { static_cast<RowReader*>(self)->parsed_whole_row_ = true; };

    csv_fini(&parser_, nullptr, nullptr, nullptr);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter_));
    parsed_text_.clear();
    parsed_lengths_.clear();
    parsed_whole_row_ = false;
    for (std::size_t from = 0; !parsed_whole_row_; from = length_ + 1) {
        if (from > input_.window().size()) {
            throw Refusal(fmt::format("has a quote that is never closed; {}", quote_advice));
        }
        length_ = find_line_end(from);
        // At the end of the input, the padding supplies the line ending.
        const std::string_view line(input_.window().data() + from, length_ + 1 - from);
        if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this) != line.size()) {
            throw std::bad_alloc();
        }
        const bool starts_crlf = input_.window().substr(length_).starts_with("\r\n");
        lines_within_row_ += parsed_whole_row_ || starts_crlf ? 0 : 1;
    }
    locate_parsed_cells();
}

// libcsv gives texts without positions, and repairs stray quotes without a word. This finds the first and refuses
// the second.
void RowReader::locate_parsed_cells() {
    std::string_view rest = raw();
    std::string_view texts = parsed_text_;
    const auto skip_padding = [&](std::size_t at) {
        while (at < rest.size() && rest[at] != delimiter_ && (rest[at] == ' ' || rest[at] == '\t')) {
            ++at;
        }
        return at;
    };
    cell_count_ = 0;
    for (const std::size_t length : parsed_lengths_) {
        const std::string_view text = texts.substr(0, length);
        texts.remove_prefix(length);
        const std::size_t start = skip_padding(0);
        const bool quoted = rest.substr(start).starts_with('"');
        const std::size_t written = quoted ? quoted_length(rest.substr(start), text) : length;
        const std::size_t end = skip_padding(start + written);
        if ((quoted && written == 0) || (end < rest.size() && rest[end] != delimiter_)) {
            throw Refusal(fmt::format("has a stray quote in {}; {}", quote(rest), quote_advice));
        }
        add_cell(rest.substr(0, end), text);
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
}

void RowReader::add_cell(std::string_view raw, std::string_view text) {
    cells_.resize(std::max(cells_.size(), cell_count_ + 1));
    cells_[cell_count_++] = {raw, text};
}

// The offset of the next line ending, or of the end of the input. Afterwards the whole ending is in the window.
std::size_t RowReader::find_line_end(std::size_t from) {
    for (;;) {
        const std::string_view window = input_.window();
        const char* stop = window.data() + from;
        // strcspn stops at a NUL too, and the padding stops it at the latest.
        for (stop += std::strcspn(stop, "\r\n"); *stop == '\0'; stop += std::strcspn(stop, "\r\n")) {
            ++stop;
        }
        from = static_cast<std::size_t>(stop - window.data());
        if (from > longest_row) {
            refuse_long_row();
        }
        const bool whole = from + 1 < window.size() || (from < window.size() && *stop == '\n');
        if (whole || !input_.extend()) {
            return from;
        }
    }
}

void RowReader::finish_row() {
    if (length_ > longest_row) {
        refuse_long_row();
    }
    const std::string_view rest = input_.window().substr(length_);
    ending_length_ = rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1);
}

} // namespace aliquot::cli
