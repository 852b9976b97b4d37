// Builds source text.
#pragma once

#include "target/integers.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

namespace fuzz {

struct Piece {
    Piece(std::string value) : text(std::move(value)) {}
    Piece(const char* value) : text(value) {}
    Piece(U64 value) : text(std::to_string(value)) {}
    Piece(unsigned value) : Piece(U64(value)) {}
    std::string text;
};

// As fmt::format. The braces fix the order in which random pieces are drawn, so a seed means the same program under
// every compiler.
std::string fill(std::string_view pattern, std::initializer_list<Piece> pieces);

} // namespace fuzz
