// A run in the formats that other programs read.
#pragma once

#include "report/run.hpp"

namespace assay {

std::string run_to_junit(const Run& run);
std::string run_to_sarif(const Run& run);
// Reads the source files that the run names.
std::string run_to_html(const Run& run);

// With U+FFFD for whatever is not.
std::string valid_utf8(const std::string& text);
// For the text or an attribute of XML or HTML.
std::string as_markup(const std::string& text);

} // namespace assay
