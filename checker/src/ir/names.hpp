// The functions and variables that one of them names itself.
#pragma once

#include "ir/program.hpp"

#include <algorithm>

namespace assay {

// Calls `use` with the id of each, as often as it is named.
template <class Use>
void for_each_named(const Program& program, const Global& global, const Use& use) {
    const auto visit = [&](const Operand& operand) {
        if (operand.kind != Operand::Kind::constant) return;
        if (const std::optional<GlobalId> base = program.constants[operand.index].base) use(*base);
    };
    for (const auto& [offset, operand] : global.contents) visit(operand);
    for (const Block& block : global.function.blocks) {
        for (const Instruction& instruction : block.instructions) std::ranges::for_each(instruction.operands, visit);
        for (const Edge& edge : block.edges) std::ranges::for_each(edge.sources, visit);
        std::ranges::for_each(block.returned, visit);
    }
}

} // namespace assay
