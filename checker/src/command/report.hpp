// Results as text for a person.
#pragma once

#include "verify/result.hpp"

namespace assay {

// Relative to the working folder if it is inside that.
std::string short_path(const std::string& file);
// One word for a POSIX shell.
std::string shell_word(const std::string& word);

// One line with the verdict, then why, where and on which inputs.
std::string describe(const Result& result);
std::string summarise(const std::vector<Result>& results, double seconds);
int exit_status(const std::vector<Result>& results);

} // namespace assay
