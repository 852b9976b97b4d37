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
    // Decides, within the given seconds, whether some input takes a path.
    std::function<Answer(const Query&, double)> solve;
    // Keeps states apart where they hold different pointers, and drops each branch that no input takes. That suits
    // containers and strings, whose merged pointers lead down paths that cannot happen.
    bool keeps_shapes_apart = false;
    // Execution that has had to merge different pointers stops at this, so that the other way can be tried.
    std::optional<Deadline> deadline_if_shapes_merge = {};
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
    bool has_merged_shapes() const { return merger_.has_merged_shapes(); }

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
        // Those of the states that began the last round.
        std::vector<Path> paths;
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
    std::vector<State> run_to_end(GlobalId function, State state);
    std::vector<State> join(std::vector<State> states);
    Term decided(Term condition, Step& step);
    void stop_if_late(const Frame& frame);
    void finish(State& state, const Place& place);
    Exits call(const Function& function, const std::vector<Value>& arguments, State state, const Place* caller);
    bool may_recurse(Frame& frame, State& state);
    void run_blocks(Frame& frame);
    void drop_finished(Frame& frame, BlockId head, std::vector<State>& states);
    Answer reach(const Step& step, Term condition, double seconds);
    void run_block(Frame& frame, BlockId id, State state, std::size_t first = 0);
    void branch(Frame& frame, BlockId id, State state);
    void follow(Frame& frame, BlockId from, const Edge& edge, State state);
    void run_call(Frame& frame, BlockId id, std::size_t index, Step& step);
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
