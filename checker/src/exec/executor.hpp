// Runs a harness on all inputs at once. States part at each branch and are merged where control flow joins.
#pragma once

#include "exec/input_bounds.hpp"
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
    InputBounds bounds = {};
    // As the harness has them.
    std::optional<VariantChoice> variant = {};
    unsigned trace_steps = 0;
    bool records_reach = false;
    bool checks_assumptions_of_callees = false;
    // The functions that prove the contracts on which the result is made to rest.
    std::set<GlobalId> needed_proofs = {};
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
    // One call of a function to which the checker itself gives a meaning. primitives.hpp defines it.
    struct PrimitiveCall;
    struct LoopProgress {
        std::uint64_t rounds = 0;
        std::uint64_t symbolic_rounds = 0;
        // The next query waits until this round.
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
        // The one whose turn it is.
        BlockId block = 0;
    };

    // For one query. If that is not enough, execution goes on as if some input got there.
    static constexpr double branch_seconds = 0.25;

    // Control flow, in executor.cpp, calls.cpp and splitting.cpp.
    std::vector<State> run_to_end(GlobalId function, State state);
    std::vector<State> join(std::vector<State> states);
    Term decided(Term condition, Step& step);
    void stop_if_late(const Frame& frame);
    void finish(State& state, const Place& place);
    Exits call(const Function& function, const std::vector<Value>& arguments, State state, const Place* caller);
    void open_scope(Scope::Kind kind);
    bool may_recurse(Frame& frame, State& state);
    void run_blocks(Frame& frame);
    void drop_finished(Frame& frame, BlockId head, std::vector<State>& states);
    Answer reach(const Step& step, Term condition, double seconds);
    void run_block(Frame& frame, BlockId id, State state, std::size_t first = 0);
    void split_index(Frame& frame, BlockId id, std::size_t index, Step& step);
    void branch(Frame& frame, BlockId id, State state);
    void follow(Frame& frame, BlockId from, const Edge& edge, State state);
    void run_call(Frame& frame, BlockId id, std::size_t index, Step& step);
    void call_for_each_object(const Instruction& instruction, ObjectId callee, std::vector<Value> arguments, Step& step,
                              Exits& exits);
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
    bool is_precondition();
    void define_primitives();
    void define_harness_primitives();
    void define_runtime_primitives();
    void allocate_on_heap(const PrimitiveCall& call);

    // inputs.cpp
    void define_input_primitives();
    void name_input(const PrimitiveCall& call);
    std::size_t begin_input(InputName name, const Step& step);
    void add_to_input(InputPiece piece, const Step& step);
    Term pick(Term most, Step& step);
    void input_words(Term pointer, Term count, std::uint64_t size, bool is_signed, Step& step);
    void input_globals(Step& step);
    std::size_t bound(std::uint64_t kind);

    // contracts.cpp
    void define_contract_primitives();
    std::optional<GlobalId> function_at(const State& state, Term pointer);
    std::vector<Region> on_this_path(std::vector<Region> regions, const State& state);
    // What runs in place of a call's target.
    GlobalId callee_for(GlobalId target, Step& step);
    std::set<GlobalId> data_near(std::vector<GlobalId> roots);
    void end_admission(Step& step);
    void replace(const std::vector<Term>& arguments, Step& step);
    void permit(Term pointer, Term size, std::uint64_t kind, Step& step);
    void suppose_allocated(Term pointer, Term size, std::uint64_t alignment, Step& step);
    void discard(Term pointer, Term size, Term destroy, Step& step, Exits& exits);
    void note_claim(Term pointer, Term size, Term answer, Step& step);
    Term claimed_size(Term pointer, const State& state);
    void admit(Term pointer, Term size, Term type, bool owns, Step& step);
    void require_admitted(const Scope& scope, const Region& claim, Step& step);

    // invariants.cpp
    void define_loop_primitives();
    bool is_in_own_loop(const Frame& frame);
    bool open_loop(Term invariant, Step& step);
    void close_loops(const Frame& frame, std::optional<BlockId> next);
    // The loop, if there is one, is told what each word was.
    void vary(Term pointer, Term count, WordForm form, Scope* loop, Step& step);
    void vary_word(Term pointer, WordForm form, Scope* loop, Step& step);
    void vary_local(const std::vector<Value>& arguments, Step& step);
    void end_round(Step& step);

    struct Replacement {
        GlobalId by;
        bool is_stub;
        Term is_asked_for;
    };

    const Program& program_;
    GlobalId harness_ = 0;
    Record& record_;
    Terms& terms_;
    Paths& paths_;
    ExecutionOptions options_;
    Memory memory_;
    Merger merger_;
    // By the linker's name.
    std::unordered_map<std::string_view, std::function<void(const PrimitiveCall&)>> primitives_;
    Frame* innermost_ = nullptr;
    unsigned call_depth_ = 0;
    std::unordered_map<const Function*, unsigned> activations_;
    std::uint64_t blocks_run_ = 0;
    // The input that any<T>() is making.
    std::optional<std::size_t> open_input_;
    std::string next_input_name_;
    bool has_fixed_variant_ = false;
    std::map<GlobalId, Replacement> replacements_;
    // The function and the contract's replacement, of the call that was replaced last.
    std::array<GlobalId, 2> standing_in_for_{};
    std::map<GlobalId, std::vector<GlobalId>> data_near_;
    std::set<Term> enabled_loops_;
    // What was owned by a place that a contract or a loop made arbitrary.
    std::set<ObjectId> renewed_;
    std::vector<Moment> throws_;
    std::map<ObjectId, Place> allocated_at_;
    std::optional<Interruption> interruption_;
};

} // namespace assay
