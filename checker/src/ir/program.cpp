#include "ir/program.hpp"

#include "ir/names.hpp"

namespace assay {

namespace {

bool is_harness(const Global& global) { return global.function.role == Function::Role::harness; }

std::vector<GlobalId> walk(const Program& program, GlobalId root, std::set<GlobalId>& harnesses) {
    std::vector<GlobalId> found{root};
    std::vector<bool> seen(program.globals.size());
    seen[root] = true;
    const auto visit = [&](GlobalId named) {
        if (is_harness(program.globals[named])) harnesses.insert(named);
        if (seen[named]) return;
        seen[named] = true;
        found.push_back(named);
    };
    for (std::size_t next = 0; next != found.size();) {
        const Global& global = program.globals[found[next++]];
        if (next == 1 || !is_harness(global)) for_each_named(program, global, visit);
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
