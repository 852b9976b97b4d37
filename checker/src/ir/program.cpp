#include "ir/program.hpp"

#include <algorithm>

namespace assay {

namespace {

bool is_harness(const Global& global) { return global.function.role == Function::Role::harness; }

std::vector<GlobalId> walk(const Program& program, GlobalId root, std::set<GlobalId>& harnesses) {
    std::vector<GlobalId> found{root};
    std::vector<bool> seen(program.globals.size());
    seen[root] = true;
    const auto visit = [&](const Operand& operand) {
        if (operand.kind != Operand::Kind::constant) return;
        const std::optional<GlobalId> base = program.constants[operand.index].base;
        if (base && is_harness(program.globals[*base])) harnesses.insert(*base);
        if (!base || seen[*base]) return;
        seen[*base] = true;
        found.push_back(*base);
    };
    for (std::size_t next = 0; next != found.size();) {
        const Global& global = program.globals[found[next++]];
        if (next != 1 && is_harness(global)) continue;
        for (const auto& [offset, operand] : global.contents) visit(operand);
        for (const Block& block : global.function.blocks) {
            for (const Instruction& instruction : block.instructions)
                std::ranges::for_each(instruction.operands, visit);
            for (const Edge& edge : block.edges) std::ranges::for_each(edge.sources, visit);
            std::ranges::for_each(block.returned, visit);
        }
    }
    return found;
}

} // namespace

std::vector<GlobalId> reachable_globals(const Program& program, GlobalId root) {
    std::set<GlobalId> harnesses;
    return walk(program, root, harnesses);
}

std::set<GlobalId> named_harnesses(const Program& program, GlobalId root) {
    std::set<GlobalId> harnesses;
    walk(program, root, harnesses);
    return harnesses;
}

Sites calls_of(const Program& program, GlobalId root, std::string_view symbol) {
    const auto is_wanted = [&](const Instruction& instruction) {
        if (instruction.opcode != Opcode::call || instruction.operands.front().kind != Operand::Kind::constant)
            return false;
        const std::optional<GlobalId> callee = program.constants[instruction.operands.front().index].base;
        return callee && program.globals[*callee].symbol == symbol;
    };
    Sites sites;
    for (const GlobalId id : reachable_globals(program, root)) {
        if (id != root && is_harness(program.globals[id])) continue;
        for (const Block& block : program.globals[id].function.blocks) {
            for (const Instruction& instruction : block.instructions) {
                if (!is_wanted(instruction)) continue;
                const Operand& last = instruction.operands.back();
                const std::uint64_t number =
                    last.kind == Operand::Kind::constant ? program.constants[last.index].value.low_word() : 0;
                sites.emplace(site_id(number, instruction.location), instruction.location);
            }
        }
    }
    return sites;
}

} // namespace assay
