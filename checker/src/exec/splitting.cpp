// Where a state is split by the object that a pointer leads to, although the program does not branch.
#include "exec/executor.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t least_split_element = 16;
constexpr std::uint64_t most_split_elements = 5;

} // namespace

// An element of a short array on the heap, chosen by a symbolic index, would mix the pointers of all its elements.
// Each value of the index finishes the block as a case of its own, and leaves `step` with the others.
void Executor::split_index(Frame& frame, BlockId id, std::size_t index, Step& step) {
    const Instruction& instruction = frame.function.blocks[id].instructions[index];
    if (instruction.stride < least_split_element || program_.pointer_width != 64) return;
    const Value pointer = read(frame, step.state, instruction.operands[0]);
    const Value distance = read(frame, step.state, instruction.operands[1]);
    if (distance.bits->is_constant() || distance.undefined != nullptr || pointer.undefined != nullptr) return;
    const std::uint64_t cases = memory_.longest_array_of_pointers(step.state, pointer.bits) / instruction.stride + 1;
    if (cases == 1 || cases > most_split_elements || !step.state.may_split(cases)) return;
    for (std::uint64_t each = 0; each < cases; ++each) {
        const Term fixed = terms_.constant(64, each * instruction.stride);
        const Term is_taken = terms_.eq(distance.bits, fixed);
        if (reach(step, is_taken, branch_seconds).is_impossible()) continue;
        State state = step.state;
        state.path = paths_.extend(state.path, is_taken);
        state.enter_case(each, cases);
        step.state.path = paths_.extend(step.state.path, terms_.bit_not(is_taken));
        Step own(record_, state, frame.place);
        write(frame, state, instruction.results.front(), {memory_.offset_pointer(own, pointer.bits, fixed)});
        if (!own.has_ended) run_block(frame, id, std::move(state), index + 1);
        frame.place.location = instruction.location;
    }
    step.has_ended = reach(step, terms_.truth(true), branch_seconds).is_impossible();
}

// If the first argument is one of a few objects that hold pointers, such as a container's nodes, the callee runs for
// each. It would otherwise mix their pointers, and follow paths that cannot happen.
void Executor::call_for_each_object(const Instruction& instruction, ObjectId callee, std::vector<Value> arguments,
                                    Step& step, Exits& exits) {
    const bool may_split = !arguments.empty() && arguments.front().bits->has_address &&
                           arguments.front().width() == 64 && arguments.front().undefined == nullptr &&
                           !program_.globals[callee].function.blocks.empty();
    std::vector<Target> objects =
        may_split ? memory_.targets(step.state, arguments.front().bits) : std::vector<Target>{};
    if (objects.size() > 1 && objects.size() <= most_split_elements &&
        memory_.longest_array_of_pointers(step.state, arguments.front().bits) != 0) {
        for (const Target& object : objects) {
            if (object.object == Target::nothing) continue;
            State state = step.state;
            state.path = paths_.extend(state.path, object.guard);
            step.state.path = paths_.extend(step.state.path, terms_.bit_not(object.guard));
            Step own(record_, state, step.place);
            std::vector<Value> fixed = arguments;
            fixed.front() = {memory_.objects().pointer_to(object)};
            call_target(instruction, callee, std::move(fixed), own, exits);
        }
        if (std::ranges::find(objects, Target::nothing, &Target::object) == objects.end() ||
            reach(step, terms_.truth(true), branch_seconds).is_impossible())
            return;
    }
    call_target(instruction, callee, std::move(arguments), step, exits);
}

} // namespace assay
