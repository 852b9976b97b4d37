#include "line_reader.hpp"

#include "refusal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace aliquot::cli {

int LineReader::read_byte() {
    const int byte = getc_unlocked(input_);
    if (byte == EOF && std::ferror(input_) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot read the input");
    }
    return byte;
}

std::optional<std::string_view> LineReader::next() {
    int byte = read_byte();
    if (after_carriage_return_ && byte == '\n') {
        byte = read_byte();
    }
    if (byte == EOF) {
        return std::nullopt;
    }
    ++line_number_;
    line_.clear();
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = read_byte()) {
        if (byte == '\0') {
            throw Refusal("has a NUL byte, as UTF-16 and binary files do; save the file as UTF-8 text");
        }
        if (line_.size() == longest_line) {
            throw Refusal(fmt::format("is longer than {} bytes; put one amount on each line", longest_line));
        }
        line_.push_back(static_cast<char>(byte));
    }
    after_carriage_return_ = byte == '\r';
    return line_;
}

} // namespace aliquot::cli
