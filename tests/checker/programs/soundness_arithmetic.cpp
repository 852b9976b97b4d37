// Undefined arithmetic, invalid values and broken promises to the compiler. Each fault has a sound twin.
#include <assay/assay.hpp>

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

using assay::any;
using assay::assume;
using assay::check;

// Passing a scalar reads it.
template <class T>
void use(T) {}

int any_between(int low, int high) {
    const int value = any<int>();
    assume(value >= low && value <= high);
    return value;
}

// expect: sum_overflows failed
ASSAY_PROOF(sum_overflows) { use(any<int>() + 1); }

// expect: sum_fits proved
ASSAY_PROOF(sum_fits) { use(any_between(INT_MIN, INT_MAX - 1) + 1); }

// expect: difference_overflows failed
ASSAY_PROOF(difference_overflows) { use(-2 - any_between(0, INT_MAX)); }

// expect: difference_fits proved
ASSAY_PROOF(difference_fits) { use(-1 - any_between(0, INT_MAX)); }

// expect: promoted_product_overflows failed
ASSAY_PROOF(promoted_product_overflows) { use(any<std::uint16_t>() * any<std::uint16_t>()); }

// expect: unsigned_product_wraps proved
ASSAY_PROOF(unsigned_product_wraps) { use(unsigned{any<std::uint16_t>()} * any<unsigned>()); }

// expect: absolute_value_overflows failed
ASSAY_PROOF(absolute_value_overflows) { use(std::abs(any<int>())); }

// expect: absolute_value_fits proved
ASSAY_PROOF(absolute_value_fits) { check(std::abs(any_between(-INT_MAX, INT_MAX)) >= 0); }

// expect: narrow_bit_int_overflows failed
ASSAY_PROOF(narrow_bit_int_overflows) { use(any<_BitInt(7)>() + _BitInt(7){1}); }

// expect: widened_bit_int_fits proved
ASSAY_PROOF(widened_bit_int_fits) { use(any<_BitInt(7)>() + _BitInt(8){1}); }

// An optimiser would fold this comparison to true.
// expect: overflow_inside_a_tautology failed
ASSAY_PROOF(overflow_inside_a_tautology) {
    const int x = any<int>();
    check(x + 1 > x);
}

// expect: constant_division_by_zero failed
ASSAY_PROOF(constant_division_by_zero) { use(1 / 0); }

// expect: remainder_by_zero failed
ASSAY_PROOF(remainder_by_zero) { use(7 % any_between(0, 5)); }

// expect: remainder_by_nonzero proved
ASSAY_PROOF(remainder_by_nonzero) { use(7 % any_between(1, 5)); }

// expect: least_int_over_minus_one failed
ASSAY_PROOF(least_int_over_minus_one) { use(any<int>() / -1); }

// expect: least_int_modulo_minus_one failed
ASSAY_PROOF(least_int_modulo_minus_one) { use(any<int>() % -1); }

// expect: other_ints_over_minus_one proved
ASSAY_PROOF(other_ints_over_minus_one) {
    const int x = any_between(-INT_MAX, INT_MAX);
    check(x / -1 == -x && x % -1 == 0);
}

// expect: shift_by_the_width failed
ASSAY_PROOF(shift_by_the_width) { use(1U << any_between(0, 32)); }

// expect: shift_by_a_negative_count failed
ASSAY_PROOF(shift_by_a_negative_count) { use(1U >> any_between(-1, 31)); }

// expect: shift_count_is_not_narrowed failed
ASSAY_PROOF(shift_count_is_not_narrowed) { use(1 << ((1ULL << 32) + any<bool>())); }

// expect: shift_within_the_width proved
ASSAY_PROOF(shift_within_the_width) { use(any<int>() << any_between(0, 31)); }

using Lanes = unsigned __attribute__((vector_size(16)));

// expect: lane_shift_by_the_width failed
ASSAY_PROOF(lane_shift_by_the_width) { use(Lanes{1, 1, 1, 1} << Lanes{0, 0, 0, any<unsigned>() % 33}); }

// expect: lane_division_by_zero failed
ASSAY_PROOF(lane_division_by_zero) { use(Lanes{1, 1, 1, 1} / Lanes{1, 1, any<unsigned>(), 1}); }

// expect: lanes_stay_defined proved
ASSAY_PROOF(lanes_stay_defined) { use((Lanes{1, 1, 1, 1} << (any<unsigned>() % 32)) / (any<unsigned>() | 1)); }

// expect: leading_zeros_of_zero failed
ASSAY_PROOF(leading_zeros_of_zero) { use(__builtin_clz(any<unsigned>())); }

// expect: leading_zeros_of_nonzero proved
ASSAY_PROOF(leading_zeros_of_nonzero) { check(__builtin_clz(any<unsigned>() | 1) < 32); }

int truncated(double value) { return static_cast<int>(value); }

// expect: float_does_not_fit failed
ASSAY_PROOF(float_does_not_fit) { use(truncated(2147483648.0)); }

// expect: float_fits proved
ASSAY_PROOF(float_fits) { check(truncated(2147483647.5) == INT_MAX); }

template <class T, class Stored>
void use_bytes_as(Stored stored) {
    T value;
    std::memcpy(&value, &stored, sizeof value);
    use(value);
}

// expect: bool_holds_two failed
ASSAY_PROOF(bool_holds_two) { use_bytes_as<bool>(char(any_between(0, 2))); }

// expect: bool_holds_zero_or_one proved
ASSAY_PROOF(bool_holds_zero_or_one) { use_bytes_as<bool>(char(any_between(0, 1))); }

enum Colour { red, green, blue };

// expect: enum_outside_its_range failed
ASSAY_PROOF(enum_outside_its_range) { use_bytes_as<Colour>(any_between(0, 4)); }

// expect: enum_within_its_range proved
ASSAY_PROOF(enum_within_its_range) { use_bytes_as<Colour>(any_between(0, 3)); }

int sign_of(int x) {
    if (x > 0) return 1;
    if (x < 0) return -1;
}

// expect: return_is_missing failed
ASSAY_PROOF(return_is_missing) { sign_of(any<int>()); }

// expect: return_is_reached proved
ASSAY_PROOF(return_is_reached) { sign_of(any<int>() | 1); }

// expect: unreachable_is_reached failed
ASSAY_PROOF(unreachable_is_reached) {
    if (any_between(0, 9) == 9) __builtin_unreachable();
}

// expect: unreachable_is_not_reached proved
ASSAY_PROOF(unreachable_is_not_reached) {
    if (any_between(0, 9) == 10) __builtin_unreachable();
}

[[noreturn]] void stop_unless(bool goes_on) {
    if (!goes_on) std::exit(0);
}

// expect: noreturn_function_returns failed
ASSAY_PROOF(noreturn_function_returns) { stop_unless(any<bool>()); }

// expect: noreturn_function_stops proved
ASSAY_PROOF(noreturn_function_stops) { stop_unless(false); }

// expect: compiler_assumption_is_false failed
ASSAY_PROOF(compiler_assumption_is_false) {
    const int x = any_between(0, 9);
    __builtin_assume(x > 0);
    check(x > 0);
}

// expect: compiler_assumption_is_true proved
ASSAY_PROOF(compiler_assumption_is_true) {
    const int x = any_between(1, 9);
    __builtin_assume(x > 0);
}

// expect: alignment_promise_is_false failed
ASSAY_PROOF(alignment_promise_is_false) {
    alignas(16) char bytes[32];
    use(std::assume_aligned<16>(bytes + 8L * any_between(0, 2)));
}

// expect: alignment_promise_is_true proved
ASSAY_PROOF(alignment_promise_is_true) {
    alignas(16) char bytes[32];
    use(std::assume_aligned<16>(bytes + 16L * any_between(0, 1)));
}
