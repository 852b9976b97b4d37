// Division without dividing, and check digits. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <bit>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I64 = std::int64_t;
using U128 = unsigned __int128;
using I128 = __int128;

// Each Newton step doubles the number of correct low bits, from three.
static constexpr U64 inverse_of_odd(U64 odd) {
    U64 inverse = odd;
    for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
    return inverse;
}

// The multiplier wraps to a negative number, so the amount is added back.
// expect: signed_reciprocal_turns_cents_to_units proved
ASSAY_PROOF(signed_reciprocal_turns_cents_to_units) {
    constexpr I64 multiplier = I64(0xa3d7'0a3d'70a3'd70bULL);
    const auto cents = any<I64>();
    const I64 high = I64((I128(cents) * multiplier) >> 64) + cents;
    check((high >> 6) - (cents >> 63) == cents / 100);
}

// The estimate is the quotient or one less, for every divisor.
// expect: stored_reciprocal_needs_one_correction proved
ASSAY_PROOF(stored_reciprocal_needs_one_correction) {
    const auto amount = any<U64>();
    const auto divisor = any<U64>();
    assume(divisor != 0);
    const U64 reciprocal = UINT64_MAX / divisor;
    U64 quotient = U64((U128(amount) * reciprocal) >> 64);
    if (amount - quotient * divisor >= divisor) ++quotient;
    check(quotient == amount / divisor);
}

// Both truncations can be near their worst at once, leaving the estimate two short.
// witness: value = 1000000000000060512000000000915300927
// expect: barrett_needs_a_second_correction failed
ASSAY_PROOF(barrett_needs_a_second_correction) {
    constexpr U64 modulus = 1'000'000'000'000'030'609;
    constexpr U64 reciprocal = U64((U128(1) << 120) / modulus);
    const auto value = any<U128>();
    assume(value < U128(modulus) * modulus);
    const U128 estimate = ((value >> 59) * reciprocal) >> 61;
    U64 rest = U64(value - estimate * modulus);
    if (rest >= modulus) rest -= modulus;
    check(rest == value % modulus);
}

// Adding a multiple of the modulus clears the low word and keeps the residue.
// expect: montgomery_step_divides_by_the_radix proved
ASSAY_PROOF(montgomery_step_divides_by_the_radix) {
    constexpr U64 modulus = 999'999'999'999'999'989;
    constexpr U64 negated_inverse = -inverse_of_odd(modulus);
    const auto left = any<U64>();
    const auto right = any<U64>();
    assume(left < modulus && right < modulus);
    const U128 product = U128(left) * right;
    const U64 multiple = U64(product) * negated_inverse;
    U64 reduced = U64((product + U128(multiple) * modulus) >> 64);
    if (reduced >= modulus) reduced -= modulus;
    check(reduced < modulus);
    check((U128(reduced) << 64) % modulus == product % modulus);
}

// The test for twelve trailing zeros has a limit one too high.
// witness: amount = 926290448384
// expect: trailing_zero_test_admits_one_stranger failed
ASSAY_PROOF(trailing_zero_test_admits_one_stranger) {
    constexpr U64 trillion = 1'000'000'000'000;
    constexpr U64 inverse = inverse_of_odd(trillion >> 12);
    const auto amount = any<U64>();
    const U64 stripped = std::rotr(amount * inverse, 12);
    if (stripped <= UINT64_MAX / trillion + 1) check(amount % trillion == 0);
}

// "DE00" as digits, which an IBAN's check moves to the end.
constexpr U32 country_suffix = 131'400;

// Check digits worked out nine digits at a time make the whole number 1 modulo 97.
// expect: chunked_check_digits_validate proved
ASSAY_PROOF(chunked_check_digits_validate) {
    constexpr U64 chunk = 1'000'000'000;
    const auto account = any<U64>();
    assume(account < chunk * chunk);
    U64 rest = account / chunk % 97;
    rest = (rest * chunk + account % chunk) % 97;
    rest = (rest * 1'000'000 + country_suffix) % 97;
    const U64 digits = 98 - rest;
    check(digits >= 2 && digits <= 98);
    check((U128(account) * 1'000'000 + country_suffix + digits) % 97 == 1);
}

// The high word is folded in as 2^64 modulo 97, and that sum can wrap.
// witness: account = 553992618021645254
// expect: folded_check_digits_wrap failed
ASSAY_PROOF(folded_check_digits_wrap) {
    const auto account = any<U64>();
    assume(account < 1'000'000'000'000'000'000);
    const U128 number = U128(account) * 1'000'000 + country_suffix;
    const U64 folded = U64(number >> 64) % 97 * 61 + U64(number);
    check(folded % 97 == number % 97);
}
