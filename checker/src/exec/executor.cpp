#include "exec/executor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <ranges>

namespace assay {
namespace {

using Kind = Obligation::Kind;

// For one query about a loop or a recursion.
constexpr double loop_seconds = 3;
constexpr unsigned deepest_call = 20'000;
// A loop with a concrete test is likely to end by it, so the solver is asked only from this round on.
constexpr std::uint64_t first_doubted_round = 64;

std::optional<Scope::Kind> scope_of(Function::Role role) {
    switch (role) {
    case Function::Role::states: return Scope::Kind::states;
    case Function::Role::stands_in: return Scope::Kind::stands_in;
    case Function::Role::states_loop: return Scope::Kind::states_loop;
    case Function::Role::acts: return Scope::Kind::acts;
    case Function::Role::enforces: return Scope::Kind::enforces;
    case Function::Role::hides_inputs: return Scope::Kind::hides_inputs;
    default: return std::nullopt;
    }
}

} // namespace

Executor::Executor(const Program& program, Record& record, ExecutionOptions options)
    : program_(program),
      record_(record),
      terms_(record.terms()),
      paths_(record.paths()),
      options_(std::move(options)),
      memory_(record, program),
      merger_(terms_, paths_, [this](ObjectId id) { return memory_.initial_contents(id); }) {
    define_primitives();
}

std::optional<Interruption> Executor::run(GlobalId harness) {
    harness_ = harness;
    try {
        std::vector<State> states{{paths_.root(), {}, {}}};
        const auto run_all = [&](GlobalId function) {
            for (State& state : std::exchange(states, {}))
                std::ranges::move(run_to_end(function, std::move(state)), std::back_inserter(states));
        };
        std::ranges::for_each(program_.constructors, run_all);
        allocated_at_.clear();
        run_all(harness);
        if (program_.exit_handlers) run_all(*program_.exit_handlers);
        const Function& function = program_.globals[harness].function;
        for (State& state : states) finish(state, {&function, function.location, nullptr});
    } catch (const OutOfTime&) {
        return interruption_;
    }
    return std::nullopt;
}

std::vector<State> Executor::join(std::vector<State> states) {
    if (states.size() <= 1) return states;
    std::map<std::size_t, std::vector<State>> groups;
    for (State& state : states) groups[state.case_hash].push_back(std::move(state));
    states.clear();
    for (auto& [hash, group] : groups) {
        if (options_.keeps_shapes_apart) {
            std::ranges::move(merger_.merge_by_shape(std::move(group)), std::back_inserter(states));
        } else {
            states.push_back(merger_.merge(std::move(group)));
        }
    }
    return states;
}

std::vector<State> Executor::run_to_end(GlobalId id, State state) {
    const Function& function = program_.globals[id].function;
    if (!function.parameters.empty() && function.name != "main") {
        record_.require(Kind::unsupported, state.path, {&function, function.location, nullptr}, terms_.truth(false),
                        "an entry with parameters");
        return {};
    }
    std::vector<Value> arguments(function.parameters.size(), {memory_.objects()[program_.command_line].address});
    if (!arguments.empty()) {
        arguments.front() = {terms_.variable(32, true)};
        record_.inputs.push_back(
            {{"argc", "int", true, true}, record_.moment(state.path, {}), {{arguments.front().bits}}});
        record_.assume(state.path, terms_.bit_not(terms_.is_negative(arguments.front().bits)));
    }
    Exits exits = call(function, arguments, std::move(state), nullptr);
    for (const State& thrown : exits.thrown) {
        for (const Moment& origin : std::views::reverse(throws_)) {
            record_.require(Kind::fault, thrown.path, origin.place, terms_.bit_not(origin.path->condition),
                            "an exception is never caught");
        }
        record_.require(Kind::fault, thrown.path, {&function, function.location, nullptr}, terms_.truth(false),
                        "an exception is never caught");
    }
    return join(std::move(exits.returned));
}

void Executor::finish(State& state, const Place& place) {
    for (const auto& [object, origin] : allocated_at_) {
        if (const Resident* resident = state.find(object)) {
            record_.require(Kind::fault, state.path, origin, terms_.bit_not(resident->is_alive),
                            "this allocation is never freed");
        }
    }
    record_.ends.push_back({record_.moment(state.path, place), terms_.truth(true)});
}

Executor::Exits Executor::call(const Function& function, const std::vector<Value>& arguments, State state,
                               const Place* caller) {
    Frame frame{function,
                innermost_,
                state.path,
                {&function, function.location, caller != nullptr ? std::make_shared<Place>(*caller) : nullptr}};
    if (!may_recurse(frame, state)) return {};
    frame.locals.resize(function.local_count);
    state.registers.assign(function.carried_count, {});
    for (std::size_t index = 0; index < arguments.size(); ++index)
        write(frame, state, function.parameters[index], arguments[index]);
    innermost_ = &frame;
    ++call_depth_;
    ++activations_[&function];
    const std::optional<Scope::Kind> scope = scope_of(function.role);
    if (scope) open_scope(*scope);
    run_block(frame, 0, std::move(state));
    run_blocks(frame);
    close_loops(frame, std::nullopt);
    if (scope) memory_.scopes().pop(memory_.objects().count());
    --activations_[&function];
    --call_depth_;
    innermost_ = frame.parent;
    for (State& exit : frame.exits.returned) end_objects(frame, exit);
    for (State& exit : frame.exits.thrown) end_objects(frame, exit);
    return std::move(frame.exits);
}

void Executor::open_scope(Scope::Kind kind) {
    Scope& scope = memory_.scopes().push({kind, memory_.objects().count()});
    if (kind != Scope::Kind::stands_in) return;
    scope.globals = data_near({standing_in_for_.begin(), standing_in_for_.end()});
}

Answer Executor::reach(const Step& step, Term condition, double seconds) {
    Answer answer = options_.solve(record_.query(step.moment(), condition), seconds);
    if (answer.is_impossible()) paths_.rule_out(paths_.extend(step.state.path, condition));
    return answer;
}

// A branch's condition, or a constant if it is known to go only one way.
Term Executor::decided(Term condition, Step& step) {
    condition = paths_.simplify(step.state.path, condition);
    if (condition->is_constant() || !options_.keeps_shapes_apart) return condition;
    for (const bool side : {true, false}) {
        if (reach(step, side ? condition : terms_.bit_not(condition), branch_seconds).is_impossible())
            return terms_.truth(!side);
    }
    return condition;
}

bool Executor::may_recurse(Frame& frame, State& state) {
    const unsigned depth = activations_[&frame.function];
    if (depth == 0) return true;
    const Frame* previous = frame.parent;
    while (&previous->function != &frame.function) previous = previous->parent;
    Step step(record_, state, frame.place);
    const bool is_symbolic = previous->entry_path != state.path;
    if (is_symbolic && reach(step, terms_.truth(true), loop_seconds).is_impossible()) return false;
    if (call_depth_ < deepest_call && (!is_symbolic || depth < options_.loop_limit)) return true;
    step.oblige(Kind::limit, terms_.truth(false), fmt::format("this recursion goes deeper than {} calls", depth));
    return false;
}

void Executor::run_blocks(Frame& frame) {
    while (!frame.waiting.empty()) {
        auto next = frame.waiting.extract(frame.waiting.begin());
        const auto [after, backward_rank] = next.key();
        const auto id = BlockId(backward_rank == 0 ? after : frame.function.blocks.size() - backward_rank);
        std::vector<State> states = join(std::move(next.mapped()));
        frame.block = id;
        close_loops(frame, id);
        if (backward_rank == 0) {
            std::erase_if(frame.loops, [&](const auto& loop) {
                return loop.first >= id || frame.function.blocks[loop.first].loop_end < id;
            });
        } else {
            drop_finished(frame, id, states);
        }
        if (frame.function.blocks[id].loop_end >= id) {
            std::vector<Path>& paths = frame.loops[id].paths;
            paths.resize(states.size());
            std::ranges::transform(states, paths.begin(), &State::path);
        }
        for (State& state : states) run_block(frame, id, std::move(state));
    }
}

// A loop is unrolled until no input is left in it. At the limit, that becomes an obligation.
void Executor::drop_finished(Frame& frame, BlockId head, std::vector<State>& states) {
    LoopProgress& loop = frame.loops[head];
    frame.place.location = frame.function.blocks[head].loop_location;
    const bool is_symbolic = !std::ranges::equal(states, loop.paths, {}, &State::path);
    const bool seems_concrete = std::exchange(loop.passed_concrete_test, false) || !is_symbolic;
    ++loop.rounds;
    loop.symbolic_rounds += is_symbolic ? 1 : 0;
    const bool is_due = seems_concrete ? loop.rounds >= first_doubted_round && std::has_single_bit(loop.rounds)
                                       : loop.rounds >= loop.next_query;
    std::erase_if(states, [&](State& state) {
        Step step(record_, state, frame.place);
        if (is_due) {
            const Answer answer = reach(step, terms_.truth(true), loop_seconds);
            if (answer.is_impossible()) return true;
            // Each query is as long as the path, so asking in every round would cost the square of their number.
            loop.next_query = answer.is_unknown() ? 2 * loop.rounds : loop.rounds + loop.rounds / 16;
        }
        if (loop.symbolic_rounds <= options_.loop_limit) return false;
        step.oblige(Kind::limit, terms_.truth(false),
                    fmt::format("this loop runs for more than {} rounds", options_.loop_limit));
        return true;
    });
}

void Executor::stop_if_late(const Frame& frame) {
    const bool gives_way =
        has_merged_shapes() && options_.deadline_if_shapes_merge && options_.deadline_if_shapes_merge->has_passed();
    if (!gives_way && !options_.deadline.has_passed()) return;
    interruption_ = {frame.place, std::nullopt};
    for (const Frame* outer = &frame; outer != nullptr && !interruption_->rounds; outer = outer->parent) {
        if (outer->loops.empty()) continue;
        const auto& [head, loop] =
            *std::ranges::max_element(outer->loops, {}, [](const auto& each) { return each.second.rounds; });
        interruption_ = {{&outer->function, outer->function.blocks[head].loop_location, outer->place.caller},
                         loop.rounds};
    }
    throw OutOfTime{};
}

void Executor::run_block(Frame& frame, BlockId id, State state, std::size_t first) {
    if (++blocks_run_ % 8 == 0) stop_if_late(frame);
    const Block& block = frame.function.blocks[id];
    Step step(record_, state, frame.place);
    for (std::size_t index = first; index < block.instructions.size(); ++index) {
        const Instruction& instruction = block.instructions[index];
        const bool is_new_line = std::exchange(frame.place.location, instruction.location) != instruction.location;
        if (options_.records_reach && (is_new_line || index == first))
            record_.lines[instruction.location].push_back({step.moment(), terms_.truth(true)});
        if (instruction.opcode == Opcode::call) {
            run_call(frame, id, index, step);
        } else {
            if (instruction.opcode == Opcode::offset_pointer) split_index(frame, id, index, step);
            if (!step.has_ended) execute(frame, instruction, step);
        }
        if (step.has_ended) return;
    }
    frame.place.location = block.location;
    if (!block.edges.empty()) return branch(frame, id, std::move(state));
    state.registers = read_all(frame, state, block.returned);
    frame.exits.returned.push_back(std::move(state));
}

void Executor::branch(Frame& frame, BlockId id, State state) {
    const Block& block = frame.function.blocks[id];
    const auto is_dead_end = [&](const Edge& edge) { return frame.function.blocks[edge.target].is_dead_end; };
    Step step(record_, state, frame.place);
    for (std::size_t index = 0; index < block.conditions.size(); ++index) {
        Term condition = decided(defined(read(frame, state, block.conditions[index]), step), step);
        if (step.has_ended) return;
        if (condition->is_constant() && block.tested_loop) frame.loops[*block.tested_loop].passed_concrete_test = true;
        if (condition->is_true()) return follow(frame, id, block.edges[index], std::move(state));
        if (condition->is_false()) continue;
        // A dead end goes first. Once it is ruled out, the other side needs no branch in its path.
        const bool swaps = index + 1 == block.conditions.size() && is_dead_end(block.edges.back());
        if (swaps) condition = terms_.bit_not(condition);
        State taken = state;
        taken.path = paths_.extend(state.path, condition);
        follow(frame, id, swaps ? block.edges.back() : block.edges[index], std::move(taken));
        state.path = paths_.extend(state.path, terms_.bit_not(condition));
        if (swaps) return follow(frame, id, block.edges[index], std::move(state));
    }
    follow(frame, id, block.edges.back(), std::move(state));
}

void Executor::follow(Frame& frame, BlockId from, const Edge& edge, State state) {
    const std::vector<Value> moved = read_all(frame, state, edge.sources);
    for (std::size_t index = 0; index < moved.size(); ++index)
        write(frame, state, edge.destinations[index], moved[index]);
    const Block& target = frame.function.blocks[edge.target];
    if (target.is_dead_end) {
        const LocationId location = frame.place.location;
        run_block(frame, edge.target, std::move(state));
        frame.place.location = location;
        return;
    }
    const Turn turn = edge.target > from ? Turn{edge.target, 0}
                                         : Turn{target.loop_end, BlockId(frame.function.blocks.size() - edge.target)};
    frame.waiting[turn].push_back(std::move(state));
}

} // namespace assay
