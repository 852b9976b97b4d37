// State machines: an invariant that the initial states meet and every transition keeps holds after any history.
#pragma once

#include <assay/contracts.hpp>

// The invariant is a function of a `const State&`, or a const member function.
#define ASSAY_MACHINE(machine, StateType, invariant_function)       \
    static constexpr auto machine##_invariant = invariant_function; \
    using machine##_state = StateType;                              \
    namespace {                                                     \
    struct machine { /* NOLINT(readability-identifier-naming) */    \
        using State = machine##_state;                              \
        static constexpr auto invariant = machine##_invariant;      \
        static constexpr unsigned first_step = __COUNTER__;         \
    };                                                              \
    }                                                               \
    ASSAY_TRACE_HARNESS(machine) static_assert(true)

// The function gives a state, or an optional, pair or tuple that holds one. Its proof is called machine_name.
#define ASSAY_INITIAL(machine, name, function) ASSAY_PLAIN_STEP(machine, name, function, true)
// The function takes a state, and changes it or gives another.
#define ASSAY_TRANSITION(machine, name, function) ASSAY_PLAIN_STEP(machine, name, function, false)

// The same with the clauses of a contract: a guard, and more postconditions.
#define ASSAY_INITIAL_WITH(machine, name, function, ...) ASSAY_STEP(machine, name, function, true, true, __VA_ARGS__)
#define ASSAY_TRANSITION_WITH(machine, name, function, ...) \
    ASSAY_STEP(machine, name, function, false, true, __VA_ARGS__)

// Proves that these transitions, taken in turn from any valid state, keep the invariant. It uses only their contracts.
#define ASSAY_SEQUENCE(name, ...)                    \
    ASSAY_HARNESS(name, #name, "proof") {            \
        ::assay::use<__VA_ARGS__>();                 \
        ::assay::take_from_any_state<__VA_ARGS__>(); \
    }                                                \
    static_assert(true)

#define ASSAY_PLAIN_STEP(machine, name, function, starts)                    \
    ASSAY_STEP(machine, name, function, starts, false, auto&...) { call(); } \
    static_assert(true)

#define ASSAY_STEP(machine, name, function, starts, has_clauses, ...)                                              \
    ASSAY_DECLARE_CONTRACT(machine##_##name, function, ASSAY_STEP_MEMBERS(machine, name, starts, __VA_ARGS__))     \
    ASSAY_PROVE_CONTRACT(machine##_##name, #machine "_" #name " " #machine " " #has_clauses " " #function,         \
                         "transition", ::assay::detail::StepShape)                                                 \
    namespace {                                                                                                    \
    [[maybe_unused]] inline machine##_##name step_at(machine,                                                      \
                                                     ::assay::detail::Number<__COUNTER__ - machine::first_step>) { \
        return {};                                                                                                 \
    }                                                                                                              \
    }                                                                                                              \
    void machine##_##name::own_clauses([[maybe_unused]] auto& call __VA_OPT__(, ) __VA_ARGS__)

#define ASSAY_STEP_MEMBERS(machine, name, starts, ...)                       \
    using Machine = machine;                                                 \
    static constexpr bool is_initial = starts;                               \
    static constexpr const char* step_name = #name;                          \
    static void own_clauses(auto& call __VA_OPT__(, ) __VA_ARGS__);          \
    static void clauses(auto& call, auto&... arguments) {                    \
        ::assay::detail::step_clauses<machine##_##name>(call, arguments...); \
    }

#ifdef ASSAY_TRACE
#define ASSAY_TRACE_HARNESS(machine) \
    ASSAY_HARNESS(machine##_trace, #machine "_trace", "trace") { ::assay::detail::search_trace<machine>(); }
#else
#define ASSAY_TRACE_HARNESS(machine)
#endif

namespace assay::detail {

template <unsigned>
struct Number {};

template <class Machine>
bool holds(const typename Machine::State& state) {
    if constexpr (std::is_member_pointer_v<decltype(Machine::invariant)>) {
        return (state.*Machine::invariant)();
    } else {
        return Machine::invariant(state);
    }
}

template <class State, class T>
constexpr bool can_hold() {
    if constexpr (Of<T, Family::optional, Family::product, Family::owner> && !std::is_same_v<T, State>) {
        return []<class... Part>(Types<Part...>) {
            return (... || can_hold<State, std::remove_cv_t<Part>>());
        }(typename Library<T>::Arguments{});
    } else {
        return std::is_same_v<T, State>;
    }
}

// Calls `use` with each state that the result holds.
template <class State, class T, class Use>
void visit_states(T& result, const Use& use) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, State>) {
        use(result);
    } else if constexpr (can_hold<State, Plain>() && Of<Plain, Family::product>) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (visit_states<State>(get<Index>(result), use), ...);
        }(std::make_index_sequence<std::tuple_size_v<Plain>>{});
    } else if constexpr (can_hold<State, Plain>()) {
        if (result) visit_states<State>(*result, use);
    }
}

template <class Step, class P>
concept StateParameter = std::is_same_v<std::remove_cvref_t<P>, typename Step::Machine::State>;

template <class Step, class Parameters = typename SignatureAt<Step::target>::Parameters>
struct StepShape;

template <class Step, class... P>
struct StepShape<Step, Types<P...>> {
    static constexpr std::size_t parameters = sizeof...(P);
    // From 1, or zero for an initial function.
    static constexpr std::size_t state_place = [] {
        std::size_t place = 0;
        return (... || (++place, StateParameter<Step, P>)) ? place : 0;
    }();
    static constexpr bool changes_state = (... || (StateParameter<Step, P> && Parameter<P>::is_changeable));
    static constexpr bool gives_state =
        can_hold<typename Step::Machine::State, std::remove_cvref_t<typename SignatureAt<Step::target>::Result>>();
};

template <class Step, class... P>
constexpr void check_signature(Types<P...>) {
    using State = typename Step::Machine::State;
    using R = std::remove_cvref_t<typename SignatureAt<Step::target>::Result>;
    constexpr int states = (0 + ... + int(StateParameter<Step, P>));
    constexpr bool changes_state = StepShape<Step>::changes_state;
    if constexpr (Step::is_initial) {
        static_assert(states == 0 && can_hold<State, R>(), "an initial function takes no state, and gives one");
    } else {
        static_assert(states == 1, "a transition takes one state");
        static_assert(changes_state || can_hold<State, R>() || std::is_arithmetic_v<R> || std::is_enum_v<R> ||
                          std::is_void_v<R> || Token<R>,
                      "a transition changes its state, or gives the next in an optional, a pair, a tuple or by itself");
    }
    static_assert(!std::is_same_v<std::remove_cv_t<std::remove_pointer_t<R>>, State> || !std::is_pointer_v<R>,
                  "a step cannot give a state by a raw pointer");
    if constexpr (std::is_class_v<R>) {
        static_assert(
            !(Token<R> && (... || std::is_same_v<std::remove_cvref_t<P>, R>) && std::is_default_constructible_v<R>),
            "a token that anybody can construct witnesses nothing; make its constructor private");
    }
}

template <class Step, class Call, class... Given>
void step_clauses(Call& call, Given&... arguments) {
    using Machine = typename Step::Machine;
    using Function = SignatureAt<Step::target>;
    const auto keeps = [&](const typename Machine::State& state) {
        if constexpr (Call::purpose == Purpose::prove || Call::purpose == Purpose::take) {
            // A step that never gives a state is vacuous.
            if constexpr (Call::purpose == Purpose::prove) check(true);
            demand(holds<Machine>(state), "the machine's invariant is false after this step");
        } else {
            call.ensures(holds<Machine>(state));
        }
    };
    [&]<class... P>(Types<P...> parameters) {
        check_signature<Step>(parameters);
        const auto before = [&]<class Q>(std::type_identity<Q>, auto& argument) {
            if constexpr (StateParameter<Step, Q> && Call::purpose != Purpose::take)
                call.expects(holds<Machine>(argument));
            if constexpr (Parameter<Q>::is_changeable) call.writes(argument);
        };
        const auto after = [&]<class Q>(std::type_identity<Q>, auto& argument) {
            if constexpr (StateParameter<Step, Q> && Parameter<Q>::is_changeable) keeps(argument);
        };
        (before(std::type_identity<P>{}, arguments), ...);
        Step::own_clauses(call, arguments...);
        (after(std::type_identity<P>{}, arguments), ...);
    }(typename Function::Parameters{});
    if constexpr (!std::is_void_v<typename Function::Result>)
        visit_states<typename Machine::State>(call.result(), keeps);
}

// Calls the step with arbitrary arguments that its guard allows, and `use` with each state that it gives.
template <class Step, class Use>
void take_step(typename Step::Machine::State* state, const Use& use) {
    using State = typename Step::Machine::State;
    note("step", Step::step_name);
    const auto finish = [&](auto& outcome) {
        if constexpr (requires { outcome.value; } && !std::is_reference_v<typename SignatureAt<Step::target>::Result>)
            visit_states<State>(outcome.value, use);
    };
    with_any_arguments<Step::target>([&](auto&... arguments) { Call<Step, Purpose::take>::run(finish, arguments...); },
                                     state);
}

} // namespace assay::detail

namespace assay {

// Whether a state, or each that a result holds, meets the machine's invariant.
template <class Machine>
bool is_valid(const auto& holder) {
    bool is_so = true;
    detail::visit_states<typename Machine::State>(holder,
                                                  [&](const auto& state) { is_so &= detail::holds<Machine>(state); });
    return is_so;
}

// Takes the transition with arbitrary arguments that its guard allows.
template <class Step>
void take(typename Step::Machine::State& state) {
    using State = typename Step::Machine::State;
    constexpr bool is_consumed = []<class... P>(detail::Types<P...>) {
        return (... || (detail::StateParameter<Step, P> && !std::is_lvalue_reference_v<P>));
    }(typename detail::SignatureAt<Step::target>::Parameters{});
    bool has_next = false;
    detail::take_step<Step>(&state, [&](auto& next) {
        state.~State();
        new (__builtin_addressof(state)) State(std::move(next));
        has_next = true;
    });
    // A step that takes its state and gives none ends the history.
    if (is_consumed) detail::suppose(has_next);
}

template <class First, class... Rest>
void take_from_any_state() {
    auto state = any<typename First::Machine::State>();
    assume(detail::holds<typename First::Machine>(state));
    take<First>(state);
    (take<Rest>(state), ...);
}

} // namespace assay

namespace assay::detail {

// Calls `use` with any one of the machine's initial functions, or transitions.
template <class Machine, bool IsInitial, class Use>
void with_any_step(const Use& use) {
    constexpr unsigned most_steps = 256;
    name_input(nullptr, 0, "the next step's number");
    const std::size_t chosen = pick(most_steps - 1);
    const auto try_one = [&]<unsigned Index>() {
        if constexpr (requires { step_at(Machine{}, Number<Index>{}); }) {
            using Step = decltype(step_at(Machine{}, Number<Index>{}));
            if constexpr (Step::is_initial == IsInitial) {
                if (chosen == Index) return keep_apart(Index, 4), use(Step{}), true;
            }
        }
        return false;
    };
    [&]<unsigned... Index>(std::integer_sequence<unsigned, Index...>) {
        suppose((... || try_one.template operator()<Index>()));
    }(std::make_integer_sequence<unsigned, most_steps>{});
}

template <class Machine>
void search_trace() {
    const auto go_on = [](auto& state) {
        for (std::size_t step = 0; step < bound(Bound::steps); ++step)
            with_any_step<Machine, false>([&]<class Step>(Step) { take<Step>(state); });
    };
    with_any_step<Machine, true>([&]<class Step>(Step) { take_step<Step>(nullptr, go_on); });
}

} // namespace assay::detail
