// Runs a harness on all inputs at once. States part at each branch and are merged where control flow joins.
#pragma once

#include "exec/memory.hpp"
#include "support/deadline.hpp"

namespace assay {

struct ExecutionOptions {
    // The most rounds of a loop, or levels of a recursion, whose number depends on the inputs.
    unsigned loop_limit = 0;
    bool checks_leaks = false;
    // The calls of `assume` to leave out, by their place in the source.
    std::set<LocationId> ignored_assumptions;
    Deadline deadline = Deadline::after(0);
    // Decides whether some input is still in a loop.
    std::function<Answer(const Query&)> solve;
};

// Where execution was when its time ran out.
struct Interruption {
    Place place;
    // Of the innermost loop, if there was one.
    std::optional<std::uint64_t> rounds;
};

class Executor {
public:
    Executor(const Program& program, Record& record, ExecutionOptions options);

    // Runs the constructors and then the function. Gives nothing if it got through all paths.
    std::optional<Interruption> run(GlobalId harness);

private:
    // The states that leave a call. The registers of one that returns hold the results.
    struct Exits {
        std::vector<State> returned;
        std::vector<State> thrown;
    };
    struct LoopProgress {
        std::uint64_t rounds = 0;
        std::uint64_t symbolic_rounds = 0;
        // After an undecided query, the next waits until this round.
        std::uint64_t next_query = 0;
        Path path = nullptr;
        bool passed_concrete_test = false;
    };
    // Blocks run in order. A backward edge waits until the rest of its loop has run, inner loops first.
    struct Turn {
        BlockId after;
        // Zero for the block itself.
        BlockId backward_rank;
        auto operator<=>(const Turn&) const = default;
    };
    struct Frame {
        const Function& function;
        Frame* parent;
        Path entry_path;
        Place place;
        std::vector<Value> locals = {};
        std::vector<ObjectId> objects = {};
        std::map<Turn, std::vector<State>> waiting = {};
        std::map<BlockId, LoopProgress> loops = {};
        Exits exits = {};
    };

    // Control flow, in executor.cpp.
    std::optional<State> run_to_end(GlobalId function, State state);
    void finish(State& state, const Place& place);
    Exits call(const Function& function, const std::vector<Value>& arguments, State state, const Place* caller);
    bool may_recurse(Frame& frame, State& state);
    void run_blocks(Frame& frame);
    bool may_repeat(Frame& frame, BlockId head, State& state);
    Answer reach(const Step& step);
    void run_block(Frame& frame, BlockId id, State state);
    void branch(Frame& frame, BlockId id, State state);
    void follow(Frame& frame, BlockId from, const Edge& edge, State state);
    void run_call(Frame& frame, BlockId id, const Instruction& instruction, Step& step);
    void call_target(const Instruction& instruction, ObjectId target, std::vector<Value> arguments, Step& step,
                     Exits& exits);

    // Single instructions, in instructions.cpp.
    void execute(Frame& frame, const Instruction& instruction, Step& step);
    void compute(Frame& frame, const Instruction& instruction, Step& step);
    void make_arbitrary(const InputName& name, Term pointer, Term length, Step& step);
    Value read(Frame& frame, const State& state, const Operand& operand);
    std::vector<Value> read_all(Frame& frame, const State& state, const Operands& operands);
    static void write(Frame& frame, State& state, const Operand& operand, const Value& value);
    Term defined(const Value& value, Step& step);
    static void end_objects(const Frame& frame, State& state);

    // What the header and the runtime leave to the checker, in primitives.cpp.
    void call_primitive(const Global& callee, const std::vector<Value>& arguments, Step& step, Exits& exits);
    bool call_harness_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step);
    bool call_runtime_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step, Exits& exits);

    const Program& program_;
    Record& record_;
    Terms& terms_;
    Paths& paths_;
    ExecutionOptions options_;
    Memory memory_;
    Merger merger_;
    Frame* innermost_ = nullptr;
    unsigned call_depth_ = 0;
    std::unordered_map<const Function*, unsigned> activations_;
    std::uint64_t blocks_run_ = 0;
    // The input that any<T>() is making.
    std::optional<std::size_t> open_input_;
    std::vector<Moment> throws_;
    std::map<ObjectId, Place> allocated_at_;
    std::optional<Interruption> interruption_;
};

} // namespace assay
