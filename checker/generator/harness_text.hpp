// Writes a harness as code that assay/auto.h gives its meaning.
#pragma once

#include "shape.hpp"

namespace assay::generator {

struct Dialect {
    bool has_assay_hpp = false;
    bool wants_utf8 = false;
    // Ends each line that builds or calls something with its mark.
    bool has_marks = false;
};

// A mark follows this, on the line that it stands for or at the end of its harness.
inline constexpr std::string_view mark_opening = "/* mark ";

std::string harness_text(const Harness& harness, const Dialect& dialect);
std::string string_literal(std::string_view text);

} // namespace assay::generator
