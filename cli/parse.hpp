// Numbers as people type them. Each function throws a Refusal for text that it does not take.
#pragma once

#include <aliquot/aliquot.hpp>

#include <string_view>

namespace aliquot::cli {

// Without the spaces, tabs, no-break spaces and byte-order marks at either end.
std::string_view trim(std::string_view text);

// A whole number of minor units, with an optional sign.
Amount parse_amount(std::string_view text);

// Shares separated by commas.
Plan parse_shares(std::string_view text);

} // namespace aliquot::cli
