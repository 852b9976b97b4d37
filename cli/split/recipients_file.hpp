#pragma once

#include "split/recipients.hpp"

#include <optional>
#include <string>

namespace aliquot::cli {

// Reads a CSV file with a column of weights and, if it has one, a column of names.
// `mark` settles weights such as 1.250 where the file itself does not.
Recipients read_recipients_file(const std::string& path, std::optional<char> mark);

} // namespace aliquot::cli
