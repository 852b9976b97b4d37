#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

using Line = std::vector<std::string>;

// A table for people to read. `sides` has a < or a > for each column, to align it left or right.
std::string align_columns(std::span<const Line> lines, std::string_view sides);

} // namespace aliquot::cli
