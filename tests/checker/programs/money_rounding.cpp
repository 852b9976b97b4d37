// Rounding of signed amounts, fixed point and overflow guards. The verdicts are model-labelled.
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
using U256 = unsigned _BitInt(256);
using I256 = _BitInt(256);

static I128 magnitude(I128 value) { return value < 0 ? -value : value; }

static I128 divide_half_away(I128 n, I128 d) {
    const I128 nudge = (n < 0) == (d < 0) ? d / 2 : -(d / 2);
    return (n + nudge) / d;
}

static I128 divide_half_down(I128 n, I128 positive) {
    const I128 rest = n % positive;
    if (2 * magnitude(rest) <= positive) return n / positive;
    return n / positive + (n < 0 ? -1 : 1);
}

// Nudging by half the divisor gives the nearest quotient, and ties grow in size.
// expect: half_away_is_nearest_for_all_signs proved
ASSAY_PROOF(half_away_is_nearest_for_all_signs) {
    const auto n = any<I64>();
    const auto d = any<I64>();
    assume(d != 0);
    const I128 back = divide_half_away(n, d) * d;
    const I128 twice_error = 2 * magnitude(back - n);
    check(twice_error <= magnitude(d));
    if (twice_error == magnitude(d)) check(magnitude(back) > magnitude(n));
}

// Half an odd divisor is truncated, so one remainder below the half rounds away.
// witness: value = -15000000000022, units = 2000000000003
// expect: halved_odd_divisor_rounds_too_soon failed
ASSAY_PROOF(halved_odd_divisor_rounds_too_soon) {
    const auto value = any<I64>();
    const auto units = any<I64>();
    assume(units > 1'000'000'000'000 && magnitude(value) > units);
    I64 price = value / units;
    if (magnitude(value % units) >= units / 2) price += value < 0 ? -1 : 1;
    check(2 * magnitude(I128(price) * units - value) <= units);
}

static I128 round_to_cash(I128 amount, U32 coin) { return divide_half_down(amount, coin) * coin; }

// Rounding to the smallest coin keeps order, and a second rounding changes nothing.
// expect: cash_rounding_keeps_order_and_settles proved
ASSAY_PROOF(cash_rounding_keeps_order_and_settles) {
    const auto low = any<I64>();
    const auto high = any<I64>();
    const auto coin = any<U32>();
    assume(coin != 0 && low <= high);
    const I128 rounded = round_to_cash(low, coin);
    check(rounded <= round_to_cash(high, coin));
    check(round_to_cash(rounded, coin) == rounded);
}

// Going from 18 places to 2 by way of 14 turns a near tie into a tie.
// witness: amount = -1235000000000000001
// expect: rounding_twice_differs_from_once failed
ASSAY_PROOF(rounding_twice_differs_from_once) {
    const auto amount = any<I128>();
    const I128 stored = divide_half_down(amount, 10'000);
    check(divide_half_down(stored, 1'000'000'000'000) == divide_half_down(amount, 10'000'000'000'000'000));
}

// In 64.64 fixed point, dividing upwards undoes a floored product by at least one.
// expect: binary_fixed_divide_undoes_multiply proved
ASSAY_PROOF(binary_fixed_divide_undoes_multiply) {
    const auto value = any<U128>();
    const auto factor = any<U128>();
    assume(factor >> 64 != 0);
    const U256 product = (U256(value) * factor) >> 64;
    const U256 widened = product << 64;
    U256 quotient = widened / factor;
    if (quotient * factor != widened) ++quotient;
    check(quotient == value);
}

// Shared bits plus half the others is the floored mean; odd negative sums step back up.
// expect: mid_price_truncates_without_overflow proved
ASSAY_PROOF(mid_price_truncates_without_overflow) {
    const auto bid = any<I128>();
    const auto ask = any<I128>();
    I128 mid = (bid & ask) + ((bid ^ ask) >> 1);
    if (mid < 0 && ((bid ^ ask) & 1) != 0) ++mid;
    check(I256(mid) == (I256(bid) + I256(ask)) / 2);
}

static bool product_fits(U64 price, U64 quantity) {
    const int spare_bits = std::countl_zero(price) + std::countl_zero(quantity);
    if (spare_bits >= 64) return true;
    if (spare_bits < 63) return false;
    return (price * (quantity / 2)) >> 63 == 0;
}

// The borderline case tests half the product, and drops an odd quantity's last unit.
// witness: price = 6148914653, quantity = 3000000019
// expect: leading_zero_guard_forgets_odd_quantity failed
ASSAY_PROOF(leading_zero_guard_forgets_odd_quantity) {
    const auto price = any<U64>();
    const auto quantity = any<U64>();
    assume(price > 1'000'000 && quantity > 1'000'000);
    if (product_fits(price, quantity)) check(U128(price) * quantity <= UINT64_MAX);
}
