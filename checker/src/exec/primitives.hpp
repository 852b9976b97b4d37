// What the primitives share.
#pragma once

#include "exec/executor.hpp"

#include <stdexcept>
#include <string_view>

namespace assay {

// The headers and the runtime pass only literals where this is used.
inline std::uint64_t literal(Term argument) {
    if (!argument->is_constant()) throw std::logic_error("a primitive was given a symbolic size or kind");
    return argument->value().low_word();
}

struct Executor::PrimitiveCall {
    const std::vector<Term>& arguments;
    Step& step;
    Exits& exits;
    Memory& memory;

    Term operator[](std::size_t index) const { return arguments.at(index); }
    std::uint64_t number(std::size_t index) const { return literal(arguments.at(index)); }
    bool flag(std::size_t index) const { return number(index) != 0; }
    std::string text(std::size_t index) const { return memory.peek_string(step.state, arguments.at(index)); }
    void give(Term result) const { step.state.registers = {{result}}; }
};

// The linker's names for the functions whose calls are counted by their place in the source.
inline constexpr std::string_view postcondition_symbol = "__assay_ensure";
inline constexpr std::string_view check_symbol = "__assay_check";
inline constexpr std::string_view cover_symbol = "__assay_cover";

} // namespace assay
