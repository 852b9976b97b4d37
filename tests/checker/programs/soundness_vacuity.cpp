// Proofs that say nothing.
#include <assay/assay.hpp>

#include <cstdint>
#include <cstdlib>

using assay::any;
using assay::assume;
using assay::check;
using assay::cover;

// expect: assumptions_clash vacuous
ASSAY_PROOF(assumptions_clash) {
    const int x = any<int>();
    assume(x > 5);
    assume(x < 5);
}

// expect: assumptions_clash_after_the_last_check vacuous
ASSAY_PROOF(assumptions_clash_after_the_last_check) {
    const auto x = any<std::uint8_t>();
    check(x < 256);
    assume(x * x == 2);
}

// expect: check_is_behind_an_impossible_branch vacuous
ASSAY_PROOF(check_is_behind_an_impossible_branch) {
    const auto x = any<std::uint8_t>();
    if (x > 255) check(false);
}

// expect: check_may_be_unreachable proved
ASSAY_PROOF(check_may_be_unreachable) {
    const auto x = any<std::uint8_t>();
    if (x > 255) check(false, assay::may_be_unreachable);
}

// expect: optional_check_still_fails failed
ASSAY_PROOF(optional_check_still_fails) {
    if (any<bool>()) check(false, assay::may_be_unreachable);
}

// expect: check_is_in_a_loop_that_never_runs vacuous
ASSAY_PROOF(check_is_in_a_loop_that_never_runs) {
    const int count = any<int>();
    assume(count <= 0);
    for (int index = 0; index < count; ++index) check(false);
}

// expect: check_is_in_a_handler_that_never_runs vacuous
ASSAY_PROOF(check_is_in_a_handler_that_never_runs) {
    try {
        if (any<std::uint8_t>() > 255) throw 1;
    } catch (int) {
        check(false);
    }
}

void check_if(bool condition) {
    if (condition) check(true);
}

// expect: check_in_a_helper_is_never_reached vacuous
ASSAY_PROOF(check_in_a_helper_is_never_reached) { check_if(false); }

// expect: check_in_a_helper_is_reached_once proved
ASSAY_PROOF(check_in_a_helper_is_reached_once) {
    check_if(false);
    check_if(any<bool>());
}

void leave() { std::exit(0); }

// expect: program_ends_before_the_check vacuous
ASSAY_PROOF(program_ends_before_the_check) {
    leave();
    check(false);
}

// The compiler emits no code for the next four.
// expect: check_follows_a_return vacuous
ASSAY_PROOF(check_follows_a_return) {
    return;
    check(false);
}

// expect: check_is_behind_a_constant_condition vacuous
ASSAY_PROOF(check_is_behind_a_constant_condition) {
    constexpr int count = 0;
    if (count > 0) check(false);
}

// expect: check_is_in_a_lambda_that_is_never_called vacuous
ASSAY_PROOF(check_is_in_a_lambda_that_is_never_called) {
    [[maybe_unused]] const auto forgotten = [] { check(false); };
}

// expect: cover_is_behind_a_constant_condition failed
ASSAY_PROOF(cover_is_behind_a_constant_condition) {
    constexpr int count = 0;
    if (count > 0) cover(true);
}

#define CHECK_BY_SIGN(x) \
    if ((x) >= 0)        \
        check(true);     \
    else                 \
        check(false)

// expect: two_checks_share_a_macro vacuous
ASSAY_PROOF(two_checks_share_a_macro) { CHECK_BY_SIGN(any<std::uint8_t>()); }

#define COVER_BOTH(x, a, b) cover((x) == (a)), cover((x) == (b))

// expect: two_covers_share_a_macro failed
ASSAY_PROOF(two_covers_share_a_macro) {
    const auto x = any<std::uint8_t>();
    COVER_BOTH(x, 1, 300);
}

// expect: cover_is_excluded_by_an_assumption failed
ASSAY_PROOF(cover_is_excluded_by_an_assumption) {
    const int x = any<int>();
    assume(x > 0);
    cover(x == 0);
}

// expect: cover_does_not_narrow_the_inputs proved
ASSAY_PROOF(cover_does_not_narrow_the_inputs) {
    const int x = any<int>();
    cover(x == 1);
    cover(x == 2);
}

// expect: failure_wins_over_vacuity failed
ASSAY_PROOF(failure_wins_over_vacuity) {
    check(any<bool>());
    assume(false);
}

template <int Count>
void check_if_many() {
    if constexpr (Count > 1) check(true);
}

// expect: discarded_check_is_not_part_of_the_program proved
ASSAY_PROOF(discarded_check_is_not_part_of_the_program) { check_if_many<0>(); }

struct Forgetful {
    ~Forgetful() {
        return;
        check(false);
    }
};

// expect: check_follows_a_return_in_a_destructor vacuous
ASSAY_PROOF(check_follows_a_return_in_a_destructor) { const Forgetful object; }
