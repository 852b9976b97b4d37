// Ways in which a checker can lose an input: facts on the wrong path, skipped calls, cut loops and partial inputs.
// options: --loop-limit 20
#include <assay/assay.hpp>

#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;
using assay::cover;

// Passing a scalar reads it.
template <class T>
void use(T) {}

// expect: fact_from_one_branch_is_not_used_on_the_other failed
ASSAY_PROOF(fact_from_one_branch_is_not_used_on_the_other) {
    const int x = any<int>();
    if (any<bool>()) {
        assume(x != 12345);
    } else {
        check(x != 12345);
    }
}

// expect: fact_from_one_branch_is_not_used_after_the_join failed
ASSAY_PROOF(fact_from_one_branch_is_not_used_after_the_join) {
    const int x = any<int>();
    if (any<bool>()) assume(x == 7);
    check(x == 7);
}

// expect: fact_from_both_branches_holds_after_the_join proved
ASSAY_PROOF(fact_from_both_branches_holds_after_the_join) {
    const int x = any<int>();
    if (any<bool>()) {
        assume(x == 7);
    } else {
        assume(x == 8);
    }
    check(x >= 7);
}

// expect: passed_check_is_not_used_on_another_path failed
ASSAY_PROOF(passed_check_is_not_used_on_another_path) {
    const auto x = any<std::uint32_t>();
    if (x < 10) check(x != 12345);
    check(x != 12345);
}

// expect: later_assumption_does_not_excuse_a_check failed
ASSAY_PROOF(later_assumption_does_not_excuse_a_check) {
    const int x = any<int>();
    check(x != 12345);
    assume(x != 12345);
}

// expect: later_assumption_does_not_excuse_an_overflow failed
ASSAY_PROOF(later_assumption_does_not_excuse_an_overflow) {
    const int x = any<int>();
    use(x + 1);
    assume(x < 100);
}

// expect: assumption_in_a_later_round_does_not_excuse_a_check failed
ASSAY_PROOF(assumption_in_a_later_round_does_not_excuse_a_check) {
    const int x = any<int>();
    for (int round = 0; round < 2; ++round) {
        check(x != 12345);
        assume(x == 0);
    }
}

void reject_negative(int x) {
    if (x < 0) throw x;
}

// expect: thrown_inputs_are_not_lost failed
ASSAY_PROOF(thrown_inputs_are_not_lost) {
    const int x = any<int>();
    int seen = 0;
    try {
        reject_negative(x);
    } catch (int thrown) {
        seen = thrown;
    }
    check(seen >= 0);
}

// expect: uncaught_exception_fails failed
ASSAY_PROOF(uncaught_exception_fails) { reject_negative(any<int>()); }

// expect: exception_meets_noexcept failed
ASSAY_PROOF(exception_meets_noexcept) {
    try {
        // NOLINTNEXTLINE(bugprone-exception-escape): the fault under test
        [](int x) noexcept { reject_negative(x); }(any<int>());
    } catch (int) {
        return;
    }
}

struct State {
    int balance;
};

void withdraw(State& state) { state.balance -= 1; }

// expect: constraint_on_one_state_says_nothing_of_another failed
ASSAY_PROOF(constraint_on_one_state_says_nothing_of_another) {
    const auto symbolic = any<State>();
    assume(symbolic.balance > 0);
    State concrete{0};
    withdraw(concrete);
    check(concrete.balance >= 0);
}

// expect: pointers_may_alias failed
ASSAY_PROOF(pointers_may_alias) {
    int cells[2]{};
    int* first = &cells[any<bool>()];
    int* second = &cells[any<bool>()];
    *first = 1;
    *second = 2;
    check(*first == 1);
}

void defined_nowhere(int* value);

// expect: call_without_a_body_is_not_skipped unsupported
ASSAY_PROOF(call_without_a_body_is_not_skipped) {
    int value = 0;
    defined_nowhere(&value);
    check(value == 0);
}

// expect: call_without_a_body_does_not_end_the_path unsupported
ASSAY_PROOF(call_without_a_body_does_not_end_the_path) {
    int value = 0;
    if (any<bool>()) {
        void (*function)(int*) = defined_nowhere;
        function(&value);
        value = 1;
    }
    check(value == 0);
}

// expect: call_through_an_arbitrary_address failed
ASSAY_PROOF(call_through_an_arbitrary_address) {
    const auto address = any<std::uintptr_t>();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the fault under test
    if (address != 0) reinterpret_cast<void (*)()>(address)();
}

// expect: call_through_null failed
ASSAY_PROOF(call_through_null) {
    void (*function)(State&) = any<bool>() ? withdraw : nullptr;
    State state{1};
    function(state);
}

[[gnu::weak]] void may_be_absent();

// expect: weak_symbol_may_be_null not-proved
ASSAY_PROOF(weak_symbol_may_be_null) { check(may_be_absent != nullptr); }

// expect: assembly_is_not_skipped unsupported
ASSAY_PROOF(assembly_is_not_skipped) {
    int value = 0;
    __asm__("incl %0" : "+m"(value));
    check(value == 0);
}

unsigned count_up_to(unsigned limit) {
    unsigned count = 0;
    while (count < limit) ++count;
    return count;
}

// expect: loop_is_cut_short unknown
ASSAY_PROOF(loop_is_cut_short) { check(count_up_to(any<unsigned>()) < 1000); }

// expect: loop_ends_within_the_limit proved
ASSAY_PROOF(loop_ends_within_the_limit) { check(count_up_to(any<unsigned>() % 16) < 16); }

// expect: fault_in_a_late_concrete_round failed
ASSAY_PROOF(fault_in_a_late_concrete_round) {
    for (int round = 0; round < 1000; ++round) check(round != 999);
}

unsigned depth_of(unsigned n) { return n == 0 ? 0 : 1 + depth_of(n - 1); }

// expect: recursion_is_cut_short unknown
ASSAY_PROOF(recursion_is_cut_short) { check(depth_of(any<unsigned>()) < 1000); }

// Each of these covers is met by one value only.
// expect: any_reaches_the_extremes proved
ASSAY_PROOF(any_reaches_the_extremes) {
    cover(any<std::int64_t>() == INT64_MIN);
    cover(any<__uint128_t>() == ~__uint128_t{0});
    cover(any<_BitInt(7)>() == -64);
    cover(any<int[2][2]>()[1][1] == 12345);
}

enum Level { low = -3, high = 1 };

// expect: any_enum_is_not_only_its_enumerators failed
ASSAY_PROOF(any_enum_is_not_only_its_enumerators) { check(any<Level>() != -4); }

// expect: any_enum_stays_in_its_range proved
ASSAY_PROOF(any_enum_stays_in_its_range) {
    const Level level = any<Level>();
    check(level >= -4 && level <= 3);
}

struct Empty {};

struct Mixed : State {
    Empty nothing;
    int grid[2][2];
    bool flag : 1;
    int small : 3;
    union {
        char narrow;
        long wide;
    };
    int last = 2;
};

// expect: any_fills_every_member proved
ASSAY_PROOF(any_fills_every_member) {
    const auto value = any<Mixed>();
    cover(value.balance == 5 && value.grid[1][1] == 7 && value.flag && value.small == -4 && value.wide == 1L << 40 &&
          value.last == 9);
}

// expect: each_any_is_a_new_value failed
ASSAY_PROOF(each_any_is_a_new_value) {
    int values[2];
    for (int& value : values) value = any<int>();
    check(values[0] == values[1]);
}
