#pragma once

#include "results.hpp"

#include <string>

namespace aliquot::bench {

// The table of targets, then growth, the time to include the kernel, and a table of every other row.
std::string to_markdown(const Results& results);

} // namespace aliquot::bench
