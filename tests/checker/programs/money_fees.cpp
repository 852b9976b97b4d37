// Fees, taxes and currency conversion. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <array>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U32 = std::uint32_t;
using U64 = std::uint64_t;
using U128 = unsigned __int128;
using U256 = unsigned _BitInt(256);

static U256 divide_up(U256 n, U256 d) { return n == 0 ? 0 : (n - 1) / d + 1; }

static U128 divide_half_up(U128 n, U128 d) { return (n + d / 2) / d; }

constexpr U64 wad = 1'000'000'000'000'000'000;

// What one side gains by rounding up, the other loses by rounding down.
// expect: commission_up_and_payout_down_add_up proved
ASSAY_PROOF(commission_up_and_payout_down_add_up) {
    const auto amount = any<U128>();
    const auto rate = any<U64>();
    const auto scale = any<U64>();
    assume(scale != 0 && rate <= scale);
    const U256 commission = divide_up(U256(amount) * rate, scale);
    const U256 payout = U256(amount) * (scale - rate) / scale;
    check(commission + payout == amount);
}

static bool try_mul_div_up(U64 amount, U64 num, U64 den, U64& result) {
    const U128 product = U128(amount) * num;
    if (product / den > UINT64_MAX) return false;
    result = U64(product / den);
    if (product % den != 0) ++result;
    return true;
}

// The floor is tested for range, and then rounded up.
// witness: amount = 14153320556271644939, num = 912345678901, den = 700000000001
// expect: mul_div_up_wraps_after_its_range_test failed
ASSAY_PROOF(mul_div_up_wraps_after_its_range_test) {
    const auto amount = any<U64>();
    const auto num = any<U64>();
    const auto den = any<U64>();
    assume(den > 1'000'000'000 && num <= wad);
    U64 result = 0;
    if (try_mul_div_up(amount, num, den, result)) check(U128(result) * den >= U128(amount) * num);
}

static U64 income_tax(U64 income) {
    struct Bracket {
        U64 from;
        U32 basis_points;
    };
    static constexpr std::array<Bracket, 3> highest_first{
        {{12'514'000, 4'500}, {5'027'000, 4'000}, {1'257'000, 2'000}}};
    U64 tax = 0;
    for (const Bracket& bracket : highest_first) {
        if (income <= bracket.from) continue;
        tax += U64(U128(income - bracket.from) * bracket.basis_points / 10'000);
        income = bracket.from;
    }
    return tax;
}

// Each extra unit falls in one bracket, where it adds at most a unit of tax.
// expect: a_raise_never_lowers_take_home_pay proved
ASSAY_PROOF(a_raise_never_lowers_take_home_pay) {
    const auto before = any<U64>();
    const auto after = any<U64>();
    assume(before <= after);
    check(before - income_tax(before) <= after - income_tax(after));
}

static U64 proceeds_after_levies(U64 sale) {
    const U64 regulator = U64(U128(sale) * 27'803'418'226'907 / wad);
    const U64 exchange = U64(U128(sale) * 8'009'571'340'213 / wad);
    return sale - regulator - exchange;
}

// Levies that are floored apart can both go up on the same unit.
// witness: sale = 124852130722567
// expect: two_levies_step_together failed
ASSAY_PROOF(two_levies_step_together) {
    const auto sale = any<U64>();
    assume(sale < wad / 10);
    check(proceeds_after_levies(sale) <= proceeds_after_levies(sale + 1));
}

static U128 clamped_fee(U128 amount, U32 basis_points, U64 minimum, U64 cap) {
    const U128 fee = (amount * basis_points + 9'999) / 10'000;
    if (fee < minimum) return minimum;
    return fee > cap ? cap : fee;
}

// Rounding up, a minimum and a cap each favour one payment over two.
// expect: merging_payments_never_costs_more proved
ASSAY_PROOF(merging_payments_never_costs_more) {
    const auto first = any<U64>();
    const auto second = any<U64>();
    const auto basis_points = any<U32>();
    const auto minimum = any<U64>();
    const auto cap = any<U64>();
    assume(basis_points <= 10'000 && minimum <= cap);
    const auto fee = [&](U128 amount) { return clamped_fee(amount, basis_points, minimum, cap); };
    check(fee(U128(first) + second) <= fee(first) + fee(second));
}

// The fee is cut to 64 bits first, so a few huge transfers slip under the cap.
// witness: amount = 15811494920322472813715
// expect: fee_is_narrowed_before_its_cap failed
ASSAY_PROOF(fee_is_narrowed_before_its_cap) {
    constexpr U64 cap = 500'000;
    const auto amount = any<U128>();
    assume(amount >= 1'000'000'000 && amount <= U128(wad) * 1'000'000'000'000);
    U64 fee = U64(amount * 35 / 10'000);
    if (fee > cap) fee = cap;
    check(fee == cap);
}

// The grossed-up charge leaves exactly the net, and a unit less falls short.
// expect: gross_up_is_the_least_charge proved
ASSAY_PROOF(gross_up_is_the_least_charge) {
    const auto net = any<U64>();
    const auto fixed = any<U32>();
    const auto basis_points = any<U32>();
    assume(net != 0 && basis_points < 10'000);
    const auto fee = [&](U256 charge) { return fixed + divide_up(charge * basis_points, 10'000); };
    const U256 gross = divide_up((U256(net) + fixed) * 10'000, 10'000 - basis_points);
    check(gross == net + fee(gross));
    check(gross - 1 < net + fee(gross - 1));
}

// Dividing by more than one shrinks the first rounding error to under half a unit.
// expect: vat_extraction_recovers_the_net proved
ASSAY_PROOF(vat_extraction_recovers_the_net) {
    const auto net = any<U64>();
    const auto basis_points = any<U32>();
    assume(basis_points <= 10'000);
    const U128 gross = net + divide_half_up(U128(net) * basis_points, 10'000);
    check(divide_half_up(gross * 10'000, 10'000 + basis_points) == net);
}

// Net and tax are rounded apart, so an exact half is counted twice.
// witness: gross = 6000000000003, rate = 200000000000000000
// expect: vat_and_net_both_win_a_tie failed
ASSAY_PROOF(vat_and_net_both_win_a_tie) {
    const auto gross = any<U64>();
    const auto rate = any<U64>();
    assume(rate >= wad / 100 && rate <= wad / 4);
    const U128 net = divide_half_up(U128(gross) * wad, wad + rate);
    const U128 tax = divide_half_up(U128(gross) * rate, wad + rate);
    check(net + tax == gross);
}

static U256 convert(U256 amount, U256 rate) { return amount * rate / wad; }

static U256 convert_exactly(U256 amount, U64 first_rate, U64 second_rate) {
    return amount * first_rate * second_rate / (U256(wad) * wad);
}

// Going through a third currency loses at most a unit of it, and a unit of rounding.
// expect: two_legs_lose_one_middle_unit proved
ASSAY_PROOF(two_legs_lose_one_middle_unit) {
    const auto amount = any<U128>();
    const auto first_rate = any<U64>();
    const auto second_rate = any<U64>();
    const U256 stepwise = convert(convert(amount, first_rate), second_rate);
    const U256 exact = convert_exactly(amount, first_rate, second_rate);
    check(stepwise <= exact);
    check(exact - stepwise <= second_rate / wad + 1);
}

// An 18-decimal cross rate is good to one unit up to 10^18, and the limit is a little higher.
// witness: amount = 1000000000335172059, first_rate = 1656247381085762037, second_rate = 608358613395525027
// expect: stored_cross_rate_loses_two_units failed
ASSAY_PROOF(stored_cross_rate_loses_two_units) {
    const auto amount = any<U64>();
    const auto first_rate = any<U64>();
    const auto second_rate = any<U64>();
    assume(amount <= 1'000'001'000'000'000'000);
    const U256 cross_rate = convert(first_rate, second_rate);
    check(convert_exactly(amount, first_rate, second_rate) - convert(amount, cross_rate) <= 1);
}
