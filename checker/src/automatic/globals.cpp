#include "automatic/globals.hpp"

#include "frontend/compiled_notes.hpp"

namespace assay {
namespace {

Operand add_constant(Program& program, Constant constant) {
    program.constants.push_back(std::move(constant));
    return {Operand::Kind::constant, std::uint32_t(program.constants.size() - 1), program.constants.back().width};
}

// Gives its address.
Operand add_global(Program& program, Global global) {
    program.globals.push_back(std::move(global));
    return add_constant(program, {program.pointer_width, 0, GlobalId(program.globals.size() - 1)});
}

Operand add_text(Program& program, const std::string& text) {
    Global global;
    global.name = ".str";
    global.kind = Global::Kind::constant;
    global.size = text.size() + 1;
    global.contents.reserve(text.size());
    for (const unsigned char letter : text)
        global.contents.emplace_back(global.contents.size(), add_constant(program, {8, int{letter}}));
    return add_global(program, std::move(global));
}

// The linker adds a dot and a number to a static variable's symbol if another file has it too.
std::string stem_of(const std::string& symbol) { return symbol.substr(0, symbol.find('.')); }

// The runtime has variables of its own, and a harness keeps its pools in some.
bool is_users_variable(const Global& global, const std::set<std::string>& stems) {
    return global.may_change() && stems.contains(stem_of(global.symbol)) && !global.name.starts_with("assay_");
}

void trust_initial_values(Program& program, const std::set<std::string>& stems) {
    Global primitive;
    primitive.symbol = primitive.name = primitive.function.name = "__assay_trust";
    primitive.kind = Global::Kind::function;
    const Operand trust = add_global(program, std::move(primitive));
    const Operand opening = add_text(program, "the initial value of ");
    std::map<GlobalId, Operand> names;
    for (const Harness& harness : program.harnesses) {
        if (harness.kind != "auto") continue;
        for (const GlobalId id : reachable_globals(program, harness.function)) {
            if (!is_users_variable(program.globals[id], stems)) continue;
            if (!names.contains(id)) names[id] = add_text(program, '`' + program.globals[id].name + '`');
            Function& function = program.globals[harness.function].function;
            std::vector<Instruction>& start = function.blocks.front().instructions;
            start.insert(
                start.begin(),
                {.opcode = Opcode::call, .operands = {trust, opening, names[id]}, .location = function.location});
        }
    }
}

} // namespace

void trust_initial_globals(std::vector<Program>& programs, const std::vector<CompiledFile>& files) {
    std::set<std::string> stems;
    for (const CompiledFile& file : files) {
        for (const std::string& symbol : variables_in(file)) {
            // The compiler guards a static local, which is named itself.
            if (!symbol.starts_with("_ZGV")) stems.insert(stem_of(symbol));
        }
    }
    for (Program& program : programs) trust_initial_values(program, stems);
}

} // namespace assay
