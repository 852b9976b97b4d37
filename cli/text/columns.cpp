#include "text/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aliquot::cli {

std::string align_columns(std::span<const Line> lines, std::string_view sides) {
    std::vector<std::size_t> widths(sides.size());
    for (const Line& line : lines) {
        for (std::size_t column = 0; column < sides.size(); ++column) {
            widths[column] = std::max(widths[column], line[column].size());
        }
    }
    std::string text;
    for (const Line& line : lines) {
        for (std::size_t column = 0; column < sides.size(); ++column) {
            text +=
                fmt::format(fmt::runtime(sides[column] == '<' ? "{:<{}}  " : "{:>{}}  "), line[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace aliquot::cli
