#include "text.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace fuzz {

std::string fill(std::string_view pattern, std::initializer_list<Piece> pieces) {
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    for (const Piece& piece : pieces) arguments.push_back(piece.text);
    return fmt::vformat(pattern, arguments);
}

} // namespace fuzz
