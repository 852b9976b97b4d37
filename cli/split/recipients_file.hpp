#pragma once

#include "csv/table.hpp"
#include "split/recipients.hpp"

#include <string>

namespace aliquot::cli {

// Reads a CSV file with a column of weights and, if it has one, a column of names.
// The decimal mark settles weights such as 1.250 where the file itself does not.
Recipients read_recipients_file(const std::string& path, const Notation& notation);

} // namespace aliquot::cli
