// What the primitives share.
#pragma once

#include "term/term.hpp"

#include <stdexcept>
#include <string_view>

namespace assay {

// The headers and the runtime pass only literals where this is used.
inline std::uint64_t literal(Term argument) {
    if (!argument->is_constant()) throw std::logic_error("a primitive was given a symbolic size or kind");
    return argument->value().low_word();
}

// The linker's names for the functions whose calls are counted by their place in the source.
inline constexpr std::string_view postcondition_symbol = "__assay_ensure";
inline constexpr std::string_view check_symbol = "__assay_check";
inline constexpr std::string_view cover_symbol = "__assay_cover";

} // namespace assay
