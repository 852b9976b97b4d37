// Claims that hold for mathematical integers, or for all but a few machine words.
// options: --engine integer
#include <assay/assay.hpp>

#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using Word = std::uint64_t;
using Signed = std::int64_t;

Word any_between(Word low, Word high) {
    const auto value = any<Word>();
    assume(value >= low && value <= high);
    return value;
}

// expect: sum_wraps failed
ASSAY_PROOF(sum_wraps) {
    const Word x = any<Word>();
    check(x + 12345 > x);
}

// expect: sum_does_not_wrap proved
ASSAY_PROOF(sum_does_not_wrap) {
    const Word x = any_between(0, UINT64_MAX - 12345);
    check(x + 12345 > x);
}

// expect: product_wraps failed
ASSAY_PROOF(product_wraps) {
    const Word x = any_between(0, UINT64_MAX / 10'000 + 1);
    check(x * 10'000 / 10'000 == x);
}

// expect: product_does_not_wrap proved
ASSAY_PROOF(product_does_not_wrap) {
    const Word x = any_between(0, UINT64_MAX / 10'000);
    check(x * 10'000 / 10'000 == x);
}

// expect: unsigned_difference_wraps failed
ASSAY_PROOF(unsigned_difference_wraps) { check(any_between(1000, 5000) - any_between(0, 1001) <= 5000); }

// expect: unsigned_difference_does_not_wrap proved
ASSAY_PROOF(unsigned_difference_does_not_wrap) { check(any_between(1000, 5000) - any_between(0, 1000) <= 5000); }

// expect: words_are_equal_only_modulo_the_width failed
ASSAY_PROOF(words_are_equal_only_modulo_the_width) { check(any<Word>() * 3 != 1); }

// expect: complement_is_not_negation failed
ASSAY_PROOF(complement_is_not_negation) {
    const Word x = any<Word>();
    check(~x + x == 0);
}

// expect: complement_is_one_less_than_negation proved
ASSAY_PROOF(complement_is_one_less_than_negation) {
    const Word x = any<Word>();
    check(~x + x == UINT64_MAX && ~Signed(x) == -1 - Signed(x));
}

// expect: signed_division_is_not_a_floor failed
ASSAY_PROOF(signed_division_is_not_a_floor) {
    const auto x = any<Signed>();
    check(x / 4 == x >> 2);
}

// expect: signed_remainder_can_be_negative failed
ASSAY_PROOF(signed_remainder_can_be_negative) { check(any<Signed>() % 10'000 >= 0); }

// expect: signed_division_truncates proved
ASSAY_PROOF(signed_division_truncates) {
    const auto x = any<Signed>();
    assume(x < 0 && x != INT64_MIN);
    check(x / 10'000 == -(-x / 10'000) && x % 10'000 <= 0);
}

// expect: least_word_over_a_symbolic_minus_one failed
ASSAY_PROOF(least_word_over_a_symbolic_minus_one) {
    const auto divisor = any<Signed>();
    assume(divisor != 0);
    check(any<Signed>() / divisor != 1 || divisor != 0);
}

// expect: guarded_division_does_not_rule_out_zero failed
ASSAY_PROOF(guarded_division_does_not_rule_out_zero) {
    const Word x = any<Word>();
    const Word y = any<Word>();
    const Word rest = y == 0 ? x : x % y;
    check(rest < y);
}

// expect: guarded_division_is_bounded_elsewhere proved
ASSAY_PROOF(guarded_division_is_bounded_elsewhere) {
    const Word x = any<Word>();
    const Word y = any<Word>();
    const Word rest = y == 0 ? x : x % y;
    check(y == 0 || rest < y);
}

// expect: range_from_one_branch_is_not_used_on_the_other failed
ASSAY_PROOF(range_from_one_branch_is_not_used_on_the_other) {
    const Word x = any<Word>();
    const Word scaled = x * 10'000;
    if (x < 1'000'000) check(scaled / 10'000 == x);
    check(scaled >= x);
}

// 52429 / 2^19 is a little more than a tenth, and first gives too much at 262149.
// expect: reciprocal_is_used_past_its_range failed
ASSAY_PROOF(reciprocal_is_used_past_its_range) {
    const Word x = any_between(0, 262'149);
    check(x * 52'429 >> 19 == x / 10);
}

// expect: reciprocal_is_used_within_its_range proved
ASSAY_PROOF(reciprocal_is_used_within_its_range) {
    const Word x = any_between(0, 262'143);
    check(x * 52'429 >> 19 == x / 10);
}

// expect: overlapping_bits_do_not_add failed
ASSAY_PROOF(overlapping_bits_do_not_add) {
    const Word high = any_between(0, 1000);
    const Word low = any_between(0, 256);
    check((high << 8 | low) == (high << 8) + low);
}

// expect: disjoint_bits_add proved
ASSAY_PROOF(disjoint_bits_add) {
    const Word high = any_between(0, 1000);
    const Word low = any_between(0, 255);
    check((high << 8 | low) == (high << 8) + low);
}

// expect: truncation_changes_the_sign failed
ASSAY_PROOF(truncation_changes_the_sign) { check(std::int32_t(any_between(0, Word{1} << 31)) >= 0); }

// expect: truncation_keeps_the_sign proved
ASSAY_PROOF(truncation_keeps_the_sign) { check(std::int32_t(any_between(0, INT32_MAX)) >= 0); }
