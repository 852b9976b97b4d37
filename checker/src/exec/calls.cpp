// Call instructions: their targets, arguments and results.
#include "exec/executor.hpp"

#include <algorithm>

namespace assay {
namespace {

using Kind = Obligation::Kind;

bool have_widths(const std::vector<Value>& values, const Operands& registers) {
    return std::ranges::equal(values, registers, {}, &Value::width, &Operand::width);
}

} // namespace

void Executor::call_target(const Instruction& instruction, ObjectId target, std::vector<Value> arguments, Step& step,
                           Exits& exits) {
    const GlobalId chosen = callee_for(target, step);
    if (step.has_ended) return;
    const Global& callee = program_.globals[chosen];
    const Function& function = callee.function;
    if (instruction.is_variadic && !function.is_variadic) arguments.pop_back();
    Exits own;
    if (function.blocks.empty()) {
        call_primitive(callee, arguments, step, own);
        // It gives a pointer or a size in 64 bits.
        const bool narrows = program_.pointer_width == 32 && callee.symbol.starts_with("__assay_") &&
                             instruction.results.size() == 1 && instruction.results.front().width == 32;
        for (State& state : own.returned) {
            if (narrows && state.registers.size() == 1 && state.registers.front().width() == 64)
                state.registers.front().bits = memory_.objects().narrowed(state.registers.front().bits, 32);
        }
    } else if (have_widths(arguments, function.parameters)) {
        const bool opens_input = function.role == Function::Role::makes_input && !open_input_;
        if (opens_input) open_input_ = begin_input(instruction.input.value_or(InputName{}), step);
        const bool is_stub = chosen != target && replacements_.at(target).is_stub;
        if (is_stub) open_scope(Scope::Kind::hides_inputs);
        own = call(function, arguments, std::move(step.state), &step.place);
        if (is_stub) memory_.scopes().pop(memory_.objects().count());
        if (opens_input) open_input_.reset();
    } else {
        step.require(terms_.truth(false), "`" + callee.name + "` is called with the wrong type");
    }
    for (State& state : own.returned) {
        if (instruction.results.empty()) state.registers.clear();
        if (have_widths(state.registers, instruction.results)) {
            exits.returned.push_back(std::move(state));
        } else {
            record_.require(Kind::fault, state.path, step.place, terms_.truth(false),
                            "`" + callee.name + "` is called with the wrong type");
        }
    }
    std::ranges::move(own.thrown, std::back_inserter(exits.thrown));
}

void Executor::run_call(Frame& frame, BlockId id, std::size_t index, Step& step) {
    const Instruction& instruction = frame.function.blocks[id].instructions[index];
    State& state = step.state;
    std::vector<Value> arguments = read_all(frame, state, instruction.operands);
    std::vector<Target> targets = memory_.targets(state, memory_.objects().widened(defined(arguments.front(), step)));
    arguments.erase(arguments.begin());
    std::erase_if(targets, [&](const Target& target) {
        const Global* global = memory_.objects().global(target.object);
        const bool is_function = global != nullptr && global->kind == Global::Kind::function;
        const Term is_callable = is_function ? terms_.eq(target.offset, 0) : terms_.truth(false);
        if (!is_callable->is_true())
            step.require(terms_.implies(target.guard, is_callable), "a null or invalid function pointer is called");
        return is_callable->is_false();
    });
    if (step.has_ended) return;
    std::vector<Value> registers = std::exchange(state.registers, {});
    Exits exits;
    for (const Target& target : targets) {
        const bool is_last = &target == &targets.back();
        State callee = is_last ? std::exchange(state, {}) : state;
        if (!is_last) callee.path = paths_.extend(state.path, target.guard);
        Step entry(record_, callee, step.place);
        call_for_each_object(instruction, target.object, arguments, entry, exits);
        if (!is_last) state.path = paths_.extend(state.path, terms_.bit_not(target.guard));
    }
    for (State& thrown : join(std::move(exits.thrown))) {
        if (instruction.unwind) {
            thrown.registers = registers;
            follow(frame, id, *instruction.unwind, std::move(thrown));
        } else {
            frame.exits.thrown.push_back(std::move(thrown));
        }
    }
    std::vector<State> returned = join(std::move(exits.returned));
    step.has_ended = returned.empty();
    for (State& next : returned) {
        const bool is_last = &next == &returned.back();
        const std::vector<Value> results =
            std::exchange(next.registers, is_last ? std::exchange(registers, {}) : registers);
        for (std::size_t place = 0; place < results.size(); ++place)
            write(frame, next, instruction.results[place], results[place]);
        // The others finish the block first. They set none of the local registers that were set before the call.
        if (is_last) {
            state = std::move(next);
        } else {
            run_block(frame, id, std::move(next), index + 1);
        }
    }
}

} // namespace assay
