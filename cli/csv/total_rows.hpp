// Tells the rows in which a spreadsheet or a bank has added up others.
#pragma once

#include "csv/row_reader.hpp"

#include <span>
#include <string>

namespace aliquot::cli {

// Whether a cell says just "Total" or the like.
bool has_total_label(std::span<const Cell> cells);

// Whether a cell starts or ends with such a word, as "East Total" and "Total Wine" both do. A text that `payment` has
// too does not count.
bool mentions_total(std::span<const Cell> cells, std::span<const std::string> payment);

// Whether the row starts with just such a word, and has nothing else but numbers.
bool is_bare_total(std::span<const Cell> cells);

} // namespace aliquot::cli
