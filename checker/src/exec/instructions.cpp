// The instructions that do not change the flow of control.
#include "exec/executor.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t largest_arbitrary_object = 1 << 16;

} // namespace

Value Executor::read(Frame& frame, const State& state, const Operand& operand) {
    if (operand.kind == Operand::Kind::constant) return memory_.objects().constant(operand);
    const Value& value =
        operand.kind == Operand::Kind::local ? frame.locals[operand.index] : state.registers[operand.index];
    return value.bits != nullptr ? value : Value::uninitialised(terms_, operand.width);
}

std::vector<Value> Executor::read_all(Frame& frame, const State& state, const Operands& operands) {
    std::vector<Value> values(operands.size());
    std::ranges::transform(operands, values.begin(), [&](const Operand& each) { return read(frame, state, each); });
    return values;
}

void Executor::write(Frame& frame, State& state, const Operand& operand, const Value& value) {
    (operand.kind == Operand::Kind::local ? frame.locals : state.registers)[operand.index] = value;
}

Term Executor::defined(const Value& value, Step& step) {
    if (value.undefined != nullptr)
        step.require_of_values(terms_.eq(value.undefined, 0), "an uninitialised value is used");
    return value.bits;
}

void Executor::end_objects(const Frame& frame, State& state) {
    if (frame.objects.empty()) return;
    const auto own = std::ranges::lower_bound(state.memory, frame.objects.front(), {}, &Resident::object);
    const auto is_local = [&](const Resident& each) { return std::ranges::binary_search(frame.objects, each.object); };
    state.memory.erase(std::remove_if(own, state.memory.end(), is_local), state.memory.end());
}

void Executor::compute(Frame& frame, const Instruction& instruction, Step& step) {
    const std::vector<Value> values = read_all(frame, step.state, instruction.operands);
    const std::size_t passed = instruction.undefined == Undefined::moved      ? values.size()
                               : instruction.undefined == Undefined::filtered ? 1
                                                                              : 0;
    std::vector<Term> words(values.size());
    bool has_undefined_bits = false;
    for (std::size_t index = 0; index < values.size(); ++index) {
        words[index] = index < passed ? values[index].bits : defined(values[index], step);
        has_undefined_bits |= index < passed && values[index].undefined != nullptr;
    }
    Value result{instruction.formula(terms_, words)};
    if (result.bits == nullptr)
        return step.oblige(Obligation::Kind::unsupported, terms_.truth(false), instruction.text);
    if (has_undefined_bits) {
        for (std::size_t index = 0; index < passed; ++index) words[index] = values[index].mask(terms_);
        result = Value::with_mask(result.bits, instruction.formula(terms_, words));
    }
    write(frame, step.state, instruction.results.front(), result);
}

void Executor::make_arbitrary(const InputName& name, Term pointer, Term length, Step& step) {
    if (!length->is_constant() || length->value() > largest_arbitrary_object) {
        return step.oblige(Obligation::Kind::unsupported, terms_.truth(false),
                           "an input of symbolic size or above 64 KiB");
    }
    Input input{name, step.moment(), {}};
    const std::uint64_t size = length->value().low_word();
    const std::uint64_t word = size % 4 == 0 ? 4 : 1;
    for (std::uint64_t offset = 0; offset < size; offset += word) {
        input.pieces.push_back({terms_.variable(unsigned(word * 8), true)});
        memory_.store(step, terms_.add(pointer, offset), {input.pieces.back().value}, 1);
    }
    record_.inputs.push_back(std::move(input));
}

void Executor::execute(Frame& frame, const Instruction& instruction, Step& step) {
    State& state = step.state;
    const std::uint64_t alignment = instruction.alignment;
    const auto value = [&](std::size_t index) { return read(frame, state, instruction.operands[index]); };
    const auto word = [&](std::size_t index) { return defined(value(index), step); };
    Objects& objects = memory_.objects();
    const auto pointer = [&](std::size_t index) { return objects.widened(word(index)); };
    const auto pointer_bits = [&] { return objects.widened(value(0).bits); };
    const auto give = [&](const Value& result, std::size_t index = 0) {
        write(frame, state, instruction.results[index], result);
    };
    const auto narrowed = [&](Term whole) { return objects.narrowed(whole, instruction.results.front().width); };
    switch (instruction.opcode) {
    case Opcode::copy:
        for (std::size_t index = 0; index < instruction.results.size(); ++index)
            give(paths_.simplify(state.path, value(index)), index);
        return;
    case Opcode::compute: return compute(frame, instruction, step);
    case Opcode::select: return give(choose(terms_, paths_.simplify(state.path, word(0)), value(1), value(2)));
    case Opcode::require:
        if (frame.function.role == Function::Role::filters_input) return step.assume(word(0));
        return step.require_of_values(word(0), instruction.text);
    case Opcode::require_defined:
        for (std::size_t index = 0; index < instruction.operands.size(); ++index) word(index);
        return;
    case Opcode::unsupported: return step.oblige(Obligation::Kind::unsupported, terms_.truth(false), instruction.text);
    case Opcode::input: {
        Input& input = record_.inputs.emplace_back(Input{instruction.input.value_or(InputName{}), step.moment(), {}});
        for (const Operand& result : instruction.results) {
            input.pieces.push_back({terms_.variable(result.width, input.name.is_signed)});
            write(frame, state, result, {input.pieces.back().value});
        }
        return;
    }
    case Opcode::make_arbitrary:
        return make_arbitrary(instruction.input.value_or(InputName{}), pointer(0), word(1), step);
    case Opcode::allocate:
        frame.objects.push_back(memory_.allocate(state, Object::Storage::stack, &instruction.text, word(0), alignment));
        return give({narrowed(objects[frame.objects.back()].address)});
    case Opcode::release: return memory_.release(state, pointer_bits());
    case Opcode::seal: return memory_.seal(state, pointer_bits());
    case Opcode::release_since:
        for (const Target& mark : memory_.targets(state, pointer(0))) {
            for (auto id = std::ranges::lower_bound(frame.objects, mark.object); id != frame.objects.end(); ++id) {
                memory_.release(state, terms_.ite(mark.guard, memory_.objects()[*id].address, terms_.constant(64, 0)));
            }
        }
        return;
    case Opcode::load: return give(memory_.load(step, pointer(0), instruction.results.front().width / 8, alignment));
    case Opcode::store: return memory_.store(step, pointer(0), value(1), alignment);
    case Opcode::copy_memory:
    case Opcode::move_memory:
        return memory_.copy(step, pointer(0), pointer(1), word(2), alignment,
                            instruction.opcode == Opcode::move_memory);
    case Opcode::fill_memory: return memory_.fill(step, pointer(0), value(1), word(2), alignment);
    case Opcode::offset_pointer: return give({narrowed(memory_.offset_pointer(step, pointer(0), word(1)))});
    case Opcode::enter_array: return give({narrowed(memory_.enter_array(step, pointer(0), word(1)))});
    case Opcode::set_constant:
        return give({narrowed(objects.with_constness(pointer_bits(), word(1)->is_true())), value(0).undefined});
    case Opcode::pointers_equal: return give({memory_.equal(step, pointer(0), pointer(1))});
    case Opcode::pointer_less: return give({memory_.less(step, pointer(0), pointer(1))});
    case Opcode::subtract_pointers:
        return give({terms_.resize(memory_.subtract(step, pointer(0), pointer(1)), value(0).width())});
    case Opcode::expose_pointer:
        return give({terms_.resize(memory_.expose(state, pointer_bits()), value(0).width()), value(0).undefined});
    case Opcode::call: break;
    }
    throw std::logic_error("a call is not a plain instruction");
}

} // namespace assay
