#pragma once

#include "io/input.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace aliquot::cli {

// Reads lines that end in LF, CRLF or CR, in constant memory.
class LineReader {
public:
    static constexpr std::size_t longest_line = 1024;

    explicit LineReader(Input& input) : input_(input) {}

    // The next line without its ending, valid until the next call, or nothing at the end of the input.
    // Throws a Refusal for a line that is too long or is not text.
    std::optional<std::string_view> next();

    // Of the line last returned or refused, from 1.
    [[nodiscard]] std::size_t line_number() const { return line_number_; }

private:
    Input& input_;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false;
};

} // namespace aliquot::cli
