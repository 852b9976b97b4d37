// Loop invariants. They are attached from outside, and name the variables of the loop's function.
#pragma once

#include <assay/contracts.hpp>

// ASSAY_LOOP(name, "function", number, variables...) { loop.writes(...); loop.invariant(...); loop.decreases(...); }
// Loops are numbered from 1, in the order of the source. Each variable is a reference, with its name in the function.
#define ASSAY_LOOP(name, function, number, ...)                                                           \
    static void name##_clauses(::assay::Loop& loop __VA_OPT__(, ) __VA_ARGS__);                           \
    namespace {                                                                                           \
    struct name : ::assay::detail::Rounds<name##_clauses> {}; /* NOLINT(readability-identifier-naming) */ \
    }                                                                                                     \
    [[clang::annotate("assay.loop:" #name " " ASSAY_TEXT_OF(number) " " function),                        \
      gnu::used]] static constexpr ::assay::detail::LoopHooks name##_hooks{                               \
        sizeof(::assay::Loop), name##_clauses, name::establish, name::resume, name::repeat};              \
    static void name##_clauses([[maybe_unused]] ::assay::Loop& loop __VA_OPT__(, ) __VA_ARGS__)

#define ASSAY_TEXT_OF(tokens) #tokens

namespace assay {
namespace detail {
template <auto Clauses, class = decltype(Clauses)>
struct Rounds;
} // namespace detail

// The `loop` of an invariant's clauses.
class Loop : detail::Frame {
public:
    // The frame is worked out as the loop is entered. Scalars that the loop assigns by name are in it by themselves.
    using Frame::writes;

    // It holds whenever the loop is about to test its guard.
    void invariant(Condition condition) const {
        if (stage_ == Stage::resumed) return detail::suppose(condition.holds);
        detail::demand(condition.holds, stage_ == Stage::entered ? "a loop invariant is false as the loop is entered"
                                                                 : "a round of the loop does not keep its invariant");
    }

    // Each round makes this smaller, and none starts with it negative.
    template <class Integer>
    void decreases(Integer measure) {
        (stage_ == Stage::repeated ? next_measure_ : measure_) = {stage_ != Stage::entered,
                                                                  static_cast<detail::Measure::Number>(measure)};
    }

    // Proves the round once for each value of this from 0 to `most`, and once for all others. It assumes nothing.
    template <class Integer>
    void by_cases(Integer value, std::size_t most) const {
        if (stage_ != Stage::resumed) return;
        detail::by_cases(static_cast<std::size_t>(value), most + 1,
                         [most](std::size_t each) { detail::keep_apart(each, most + 2); });
    }

    // The value that this had as the loop was entered.
    template <class T>
    T on_entry(const T& value, unsigned line = __builtin_LINE(), unsigned column = __builtin_COLUMN()) {
        static_assert(std::is_trivially_copyable_v<T>, "on_entry keeps only plain data");
        detail::depend_on(next_kept_ < kept_.size(), "a loop keeps more than 8 values from its entry");
        Kept& kept = kept_[next_kept_++];
        if (stage_ == Stage::entered)
            kept = {new (detail::lasting_storage(sizeof(T), alignof(T))) T(value), line, column};
        detail::depend_on(kept.line == line && kept.column == column,
                          "this on_entry was not reached as the loop was entered; give it a line of its own");
        return *static_cast<const T*>(kept.value);
    }

private:
    template <auto, class>
    friend struct detail::Rounds;

    enum class Stage { unrolled, entered, resumed, repeated };

    struct Kept {
        const void* value;
        unsigned line;
        unsigned column;
    };

    Stage stage_ = Stage::unrolled;
    detail::Measure measure_;
    detail::Measure next_measure_;
    std::array<Kept, 8> kept_{};
    std::size_t next_kept_ = 0;
};

namespace detail {

// The checker calls the last three, with a Loop of the function's own and the variables' addresses: two before the
// guard, and one at the end of a round.
template <class Clauses, class Hook>
struct LoopHooks {
    std::size_t size;
    Clauses* clauses;
    Hook* establish;
    Hook* resume;
    Hook* repeat;
};

template <auto Clauses, class... Variable>
struct Rounds<Clauses, void (*)(Loop&, Variable...)> {
    static_assert((... && std::is_lvalue_reference_v<Variable>), "each of a loop's variables is taken by reference");

    static void enable() { enable_loop(code_of(Clauses)); }

    static void establish(Loop& loop, Variable... variables) noexcept {
        exempt(&loop);
        loop.stage_ = Loop::Stage::unrolled;
        if (!open_loop(code_of(Clauses))) return;
        new (&loop) Loop;
        state(loop, Loop::Stage::entered, variables...);
        loop.close();
        loop.apply(Deed::allow);
    }

    static void resume(Loop& loop, Variable... variables) noexcept {
        if (loop.stage_ == Loop::Stage::unrolled) return;
        vary_frame(loop);
        take_as_defined(true);
        state(loop, Loop::Stage::resumed, variables...);
        take_as_defined(false);
    }

    static void repeat(Loop& loop, Variable... variables) noexcept {
        if (loop.stage_ == Loop::Stage::unrolled) return;
        state(loop, Loop::Stage::repeated, variables...);
        if (loop.measure_.is_given || loop.next_measure_.is_given)
            demand(loop.measure_.falls_to(loop.next_measure_), "a round of the loop does not decrease its measure");
        loop.apply(Deed::settle);
        close_loop();
        // The state that the round started from stands for this one too.
        suppose(false);
    }

private:
    [[clang::annotate("assay.states_loop")]] static void state(Loop& loop, Loop::Stage stage, Variable... variables) {
        loop.stage_ = stage;
        loop.next_kept_ = 0;
        Clauses(loop, variables...);
    }

    [[clang::annotate("assay.hides_inputs")]] static void vary_frame(const Loop& loop) { loop.apply(Deed::vary); }
};

} // namespace detail
} // namespace assay
