// Contracts and stubs. Both are attached to a function from outside, so its own file needs nothing of assay.
#pragma once

#include <assay/detail/arguments.hpp>
#include <assay/detail/frame.hpp>

// ASSAY_CONTRACT(name, &function, parameters...) { call.expects(...); call.writes(...); call(); call.ensures(...); }
#define ASSAY_CONTRACT(name, function, ...)                                                                   \
    ASSAY_DECLARE_CONTRACT(name, function,                                                                    \
                           template <class Call> static void clauses(Call& call __VA_OPT__(, ) __VA_ARGS__);) \
    ASSAY_PROVE_CONTRACT(name, #name "  true " #function, "contract", ::assay::detail::Shape)                 \
    template <class Call>                                                                                     \
    void name::clauses([[maybe_unused]] Call& call __VA_OPT__(, ) __VA_ARGS__)

// The type is local to its file, so that two contracts of one name cannot be taken for each other.
#define ASSAY_DECLARE_CONTRACT(name, function, ...)           \
    static constexpr auto name##_target = function;           \
    static void name##_proof();                               \
    namespace {                                               \
    struct name { /* NOLINT(readability-identifier-naming) */ \
        static constexpr auto target = name##_target;         \
        static constexpr void (*proof)() = name##_proof;      \
        __VA_ARGS__                                           \
    };                                                        \
    }

// The subject is what `assay list` writes the proof out from: its name, its machine, whether it has clauses, and its
// function.
#define ASSAY_PROVE_CONTRACT(name, subject, kind, Shape)                                           \
    [[clang::annotate("assay.subject:" subject, Shape<name>::parameters, Shape<name>::state_place, \
                      Shape<name>::changes_state, Shape<name>::gives_state,                        \
                      name##_target)]] static void name##_proof();                                 \
    ASSAY_HARNESS(name##_proof, #name, kind) { ::assay::detail::prove<name>(); }

namespace assay::detail {

template <class Contract>
struct Shape {
    static constexpr std::size_t parameters = []<class... P>(Types<P...>) {
        return sizeof...(P);
    }(typename SignatureAt<Contract::target>::Parameters{});
    static constexpr std::size_t state_place = 0;
    static constexpr bool changes_state = false;
    static constexpr bool gives_state = false;
};

// What a contract's clauses are run for: to prove it, to stand in for a call, to stand in for a recursive call in its
// own proof, or to make a real call with arguments that it allows.
enum class Purpose { prove, replace, recurse, take };

struct Proving {
    static void expects(Condition condition) noexcept __asm__("__assay_assume");
    static void ensures(Condition condition, unsigned long long site = 0) noexcept __asm__("__assay_ensure");
};

struct Replacing {
    static void expects(Condition condition) { demand(condition.holds, "a precondition is false"); }
    static void ensures(Condition condition) { suppose(condition.holds); }
};

struct Taking {
    static void expects(Condition condition) { suppose(condition.holds); }
    static void ensures(Condition condition) { demand(condition.holds, "a postcondition is false"); }
};

template <Purpose Why>
using Clauses =
    std::conditional_t<Why == Purpose::prove, Proving, std::conditional_t<Why == Purpose::take, Taking, Replacing>>;

// In a contract's own proof, the checker does not replace the call that these make.
template <auto Function, class... Given>
    requires(!std::is_member_pointer_v<decltype(Function)>)
[[clang::annotate("assay.invokes")]] decltype(auto) invoke_once(Given&&... given) {
    return Function(static_cast<Given&&>(given)...);
}
template <auto Function, class Object, class... Given>
    requires std::is_member_pointer_v<decltype(Function)>
[[clang::annotate("assay.invokes")]] decltype(auto) invoke_once(Object&& object, Given&&... given) {
    return (static_cast<Object&&>(object).*Function)(static_cast<Given&&>(given)...);
}

// A result of any type, which is made in place.
template <class R>
struct Outcome {
    R value;
};
template <>
struct Outcome<void> {};

// A type's own == may leave a member out.
template <class T>
bool has_same_bits(const T& a, const T& b) {
    constexpr std::size_t size = alignof(T) < 8 ? alignof(T) : 8;
    using Words = std::array<unsigned _BitInt(8 * size), sizeof(T) / size>;
    const auto left = __builtin_bit_cast(Words, a);
    const auto right = __builtin_bit_cast(Words, b);
    bool is_same = true;
    for (std::size_t index = 0; index < left.size(); ++index) is_same &= left[index] == right[index];
    return is_same;
}

template <class Contract>
ASSAY_BOOKKEEPING inline Measure measure_in_proof;

template <class Contract, Purpose Why, class Parameters = typename SignatureAt<Contract::target>::Parameters>
class Call;

// The `call` of a contract's clauses.
template <class Contract, Purpose Why, class... P>
class Call<Contract, Why, Types<P...>> : public Clauses<Why>, Frame {
    using R = typename SignatureAt<Contract::target>::Result;
    static_assert(
        !requires { SignatureAt<Contract::target>::is_variadic; }, "a contract cannot cover variable arguments");

public:
    static constexpr Purpose purpose = Why;

    // Each of these takes a place, a span, or a pointer and a count. It is also the precondition that those exist.
    // The function may write it, and may write or free all that it owns.
    void writes(auto&&... place) { include<Content::whole>(place...); }
    // The function does not read it first, and always writes all of it. It may start uninitialised.
    void initialises(auto&&... place) { include<Content::made_whole>(place...); }
    // The same, but afterwards it is initialised only where a postcondition reads it.
    void may_initialise(auto&&... place) { include<Content::unknown>(place...); }

    // The argument is null or from `new`, and may be written or deleted.
    template <class T>
    void deletes(T* pointer) {
        if (Why == Purpose::prove || Why == Purpose::take) suppose_allocated(pointer, sizeof(T), alignof(T));
        if (pointer != nullptr) writes(pointer, 1);
        before_call().add(pointer, 1, release<T>);
    }
    // The argument is null or from malloc, and may be freed.
    void frees(const void* pointer) {
        if (Why == Purpose::prove || Why == Purpose::take) suppose_allocated(pointer, 0, 0);
        before_call().add(pointer, 1, release<void>);
    }

    // Recursive calls are replaced by this contract, and each must make this smaller. It is never negative.
    template <class Integer>
    void decreases(Integer measure) {
        before_call().measure_ = {true, static_cast<Measure::Number>(measure)};
    }

    // Calls the function with the arguments as they were given, and gives its result.
    decltype(auto) operator()() noexcept {
        before_call().has_called_ = true;
        [this]<std::size_t... Index>(std::index_sequence<Index...>) {
            perform(*static_cast<std::remove_reference_t<P>*>(const_cast<void*>(arguments_[Index]))...);
        }(std::index_sequence_for<P...>{});
        return result();
    }

    // In place of call(): the result is exactly this. A proof that uses the contract then computes with the value
    // itself, which keeps products and quotients in a form that the integer engine knows.
    template <class T>
    void gives(T expected) {
        static_assert(std::is_same_v<T, std::remove_cv_t<R>>, "gives takes a value of the function's own result type");
        static_assert(has_makeable_result && std::has_unique_object_representations_v<T>,
                      "gives takes integers, or a struct of them with no padding; for other results use ensures");
        (*this)();
        if constexpr (Why == Purpose::prove || Why == Purpose::take) {
            this->ensures(has_same_bits(outcome_.value, expected));
        } else {
            new (&outcome_) Outcome<R>{expected};
        }
    }

    decltype(auto) result() const {
        demand(has_called_, "a contract ends without call()");
        if constexpr (!std::is_void_v<R>) return static_cast<const std::remove_reference_t<R>&>(outcome_.value);
    }

    // Runs the clauses, and then `finish` on the outcome.
    template <class Finish>
    static decltype(auto) run(const Finish& finish, std::remove_reference_t<P>&... arguments) {
        Call call;
        exempt(&call);
        call.arguments_ = {__builtin_addressof(arguments)...};
        if constexpr (Why == Purpose::prove) {
            state(call, arguments...);
        } else if constexpr (Why == Purpose::take) {
            Contract::clauses(call, arguments...);
        } else {
            stand_in(call, arguments...);
        }
        call.result();
        return finish(call.outcome_);
    }

    // It has the function's own signature.
    static R replacement(P... arguments) {
        return run(
            [](Outcome<R>& outcome) -> R {
                if constexpr (!std::is_void_v<R>) return static_cast<R&&>(outcome.value);
            },
            arguments...);
    }

    Call(const Call&) = delete;
    ~Call() {
        if (has_called_) outcome_.~Outcome();
    }

private:
    Call() {}

    // The checker lets the clauses change nothing, except within the functions that are marked as acting.
    [[clang::annotate("assay.states")]] static void state(Call& call, auto&... arguments) noexcept {
        Contract::clauses(call, arguments...);
    }
    [[clang::annotate("assay.stands_in")]] static void stand_in(Call& call, auto&... arguments) noexcept {
        Contract::clauses(call, arguments...);
        take_as_defined(false);
    }

    template <Content Has, class T>
    void include(T& place) {
        if constexpr (View<std::remove_const_t<T>>::value) {
            include<Has>(place.data(), place.size());
        } else {
            this->expects(can_write(__builtin_addressof(place)));
            before_call().template add_places<Has>(place);
        }
    }
    template <Content Has, class T>
    void include(T* start, std::size_t count) {
        this->expects(can_write(start, count));
        before_call().add(start, count, change<T, Has>);
    }

    Call& before_call() {
        demand(!has_called_, "this must come before call(), which a contract makes once");
        return *this;
    }

    template <class T>
    static void release(void* pointer, std::size_t, Deed deed) {
        if (deed == Deed::allow || deed == Deed::supply) permit(pointer, 0, Permit::free);
        if (deed != Deed::release || !any<bool>()) return;
        if constexpr (std::is_void_v<T>) {
            std::free(pointer);
        } else {
            delete static_cast<T*>(pointer);
        }
    }

    // The function may take what such an argument owns, so it is in the frame by itself.
    template <class Q>
    static constexpr bool is_consumed =
        std::is_rvalue_reference_v<Q> || (!std::is_reference_v<Q> && !std::is_trivially_copyable_v<Q>);

    void perform(std::remove_reference_t<P>&... arguments) {
        const auto consume = [this]<class Q>(std::type_identity<Q>, auto& argument) {
            if constexpr (is_consumed<Q>) add_places<Content::whole>(argument);
        };
        (consume(std::type_identity<P>{}, arguments), ...);
        if constexpr (Why == Purpose::prove) {
            measure_in_proof<Contract> = measure_;
            if (measure_.is_given) {
                replace(code_of(Contract::target), code_of(&Call<Contract, Purpose::recurse>::replacement),
                        Replacement::contract, nullptr);
            }
            call_in_frame(arguments...);
        } else if constexpr (Why == Purpose::take) {
            invoke(arguments...);
        } else {
            if constexpr (Why == Purpose::recurse) {
                demand(measure_in_proof<Contract>.falls_to(measure_), "a recursive call does not decrease the measure");
            }
            act_in_place(arguments...);
            take_as_defined(true);
        }
    }

    void invoke(std::remove_reference_t<P>&... arguments) {
        const auto called = [&]() -> R { return invoke_once<Contract::target>(static_cast<P&&>(arguments)...); };
        if constexpr (std::is_void_v<R>) {
            called();
        } else {
            new (&outcome_) Outcome<R>{called()};
        }
    }

    static constexpr bool has_makeable_result = Makeable<std::remove_cv_t<R>> && !std::is_reference_v<R>;

    [[clang::annotate("assay.enforces")]] void call_in_frame(std::remove_reference_t<P>&... arguments) {
        apply(Deed::allow);
        apply(Deed::blank);
        invoke(arguments...);
        apply(Deed::test);
        if constexpr (has_makeable_result) {
            depend_on(is_whole(outcome_.value), "the result is not wholly initialised");
        }
    }

    [[clang::annotate("assay.acts")]] void act_in_place(std::remove_reference_t<P>&... arguments) {
        apply(Deed::supply);
        (admit_argument<P>(arguments), ...);
        end_admission();
        apply(Deed::renew);
        apply(Deed::release);
        if constexpr (has_makeable_result) {
            new (&outcome_) Outcome<R>{any<std::remove_cv_t<R>>()};
        } else if constexpr (!std::is_void_v<R>) {
            depend_on(false, "a contract cannot stand in for a function whose result any<T>() cannot make");
        }
    }

    std::array<const volatile void*, sizeof...(P)> arguments_;
    Measure measure_;
    bool has_called_ = false;
    union {
        Outcome<R> outcome_;
    };
};

// Only arguments that lead to the same type are made to alias.
template <class... P>
constexpr bool may_lie_within_another(Types<P...>) {
    const auto holds_another = []<class Outer>(std::type_identity<Outer>) {
        using Element = typename Parameter<Outer>::Element;
        return Parameter<Outer>::passing != Passing::value &&
               (... ||
                (Parameter<P>::passing != Passing::value && !std::is_same_v<typename Parameter<P>::Element, Element>));
    };
    return (... || holds_another(std::type_identity<P>{}));
}

template <class Contract>
void run_clauses(auto&... arguments) {
    Call<Contract, Purpose::prove>::run([](const auto&) {}, arguments...);
}

template <class Contract>
void prove() {
    if (may_lie_within_another(typename SignatureAt<Contract::target>::Parameters{}))
        trust("that no argument lies within one of another type", "");
    input_globals();
    const auto run = [](auto&... arguments) { run_clauses<Contract>(arguments...); };
    if constexpr (requires { requires !Contract::is_initial; }) {
        // A machine's state comes last, so that the arguments are made once and not for each of its variants.
        using State = typename Contract::Machine::State;
        auto* const state = static_cast<State*>(lasting_storage(sizeof(State), alignof(State)));
        const auto with_state = [&](auto&... arguments) {
            name_input(nullptr, 0, "state");
            new (state) State(any<State>());
            run(arguments...);
            state->~State();
        };
        with_any_arguments<Contract::target>(with_state, state);
    } else {
        with_any_arguments<Contract::target>(run);
    }
}

template <class Function, class Parameters = typename Function::Parameters>
struct Idle;

// Does nothing, and gives any result.
template <class Function, class... P>
struct Idle<Function, Types<P...>> {
    using R = typename Function::Result;
    static R call(P...) {
        if constexpr (!std::is_void_v<R>) return any<R>();
    }
};

} // namespace assay::detail

namespace assay {

// What a proof that is written out is made of.
template <auto Function>
void for_any_arguments(const auto& use) {
    detail::input_globals();
    detail::with_any_arguments<Function>(use);
}

template <auto Function>
decltype(auto) invoke(auto&... arguments) {
    return [&]<class... P>(detail::Types<P...>) -> decltype(auto) {
        return detail::invoke_once<Function>(static_cast<P&&>(arguments)...);
    }(typename detail::SignatureAt<Function>::Parameters{});
}

using detail::run_clauses;

// From here on, the contracts stand in for their functions' calls, and the invariants for their loops' rounds.
template <class... Proved>
void use() {
#ifndef ASSAY_REPLAY
    const auto use_one = []<class Each>(std::type_identity<Each>) {
        using namespace detail;
        if constexpr (requires { Each::target; }) {
            replace(code_of(Each::target), code_of(&Call<Each, Purpose::replace>::replacement), Replacement::contract,
                    Each::proof);
        } else {
            Each::enable();
        }
    };
    (use_one(std::type_identity<Proved>{}), ...);
#endif
}

// From here on, calls of the function go to another, on trust. A member function's stub takes the object first.
template <auto Function, auto By = &detail::Idle<detail::SignatureAt<Function>>::call>
void stub() {
    using namespace detail;
    static_assert(std::is_same_v<typename SignatureAt<Function>::Result, typename SignatureAt<By>::Result> &&
                      std::is_same_v<typename SignatureAt<Function>::Parameters, typename SignatureAt<By>::Parameters>,
                  "a stub must have its function's parameters and result");
    replace(code_of(Function), code_of(By), Replacement::stub, nullptr);
}

} // namespace assay
