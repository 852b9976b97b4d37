// Results as text for a person.
#pragma once

#include "report/run.hpp"

#include <optional>

namespace assay {

// Relative to the working folder if it is inside that.
std::string short_path(const std::string& file);
std::string position(const SourceLine& where);
// One word for a POSIX shell.
std::string shell_word(const std::string& word);
// With spaces for the characters that would end the line or drive a terminal.
std::string one_line(std::string text);

bool needs_attention(const Result& result);
bool needs_attention(const MutantResult& mutant);
// The innermost line of its stack that is not in a system header, or else the harness's own.
SourceLine place_to_blame(const Result& result);

// Indented lines that say why, where and on which inputs.
std::string details_of(const Result& result);
std::string details_of(const MutantResult& mutant);
// One line with the verdict, then the details.
std::string describe(const Result& result);
std::string describe(const MutantResult& mutant);
// The counts, then what qualifies them. Without a time, it gives the sum of the results' own.
std::string summarise(const Run& run, std::optional<double> seconds = {});

} // namespace assay
