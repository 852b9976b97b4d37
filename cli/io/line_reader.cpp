#include "io/line_reader.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aliquot::cli {

std::optional<std::string_view> LineReader::next() {
    const auto has_more = [&] { return !input_.window().empty() || input_.extend(); };
    if (after_carriage_return_ && has_more() && input_.window().starts_with('\n')) {
        input_.consume(1);
    }
    if (!has_more()) {
        return std::nullopt;
    }
    ++line_number_;
    std::string_view line;
    do {
        const std::string_view window = input_.window();
        line = {window.begin(), std::ranges::find_if(window, [](char byte) { return byte == '\n' || byte == '\r'; })};
        require_text(line);
        if (line.size() > longest_line) {
            throw Refusal(fmt::format("is longer than {} bytes; put one amount on each line", longest_line));
        }
    } while (line.size() == input_.window().size() && input_.extend());

    const std::string_view with_ending = input_.window().substr(0, line.size() + 1);
    after_carriage_return_ = with_ending.ends_with('\r');
    input_.consume(with_ending.size());
    return with_ending.substr(0, line.size());
}

} // namespace aliquot::cli
