// Lending, staking, liquidity and price oracles. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U32 = std::uint32_t;
using U64 = std::uint64_t;
using U128 = unsigned __int128;
using U256 = unsigned _BitInt(256);

constexpr U64 wad = 1'000'000'000'000'000'000;
constexpr U128 ray = U128(wad) * 1'000'000'000;

static U256 times_wad(U256 amount, U256 factor) { return amount * factor / wad; }

// expect: borrowers_interest_covers_the_lenders proved
ASSAY_PROOF(borrowers_interest_covers_the_lenders) {
    const auto supplied = any<U128>();
    const auto borrowed = any<U128>();
    const auto borrow_rate = any<U64>();
    assume(supplied != 0 && borrowed <= supplied);
    const U256 utilisation = U256(borrowed) * wad / supplied;
    const U256 supply_rate = times_wad(borrow_rate, utilisation);
    check(times_wad(supplied, supply_rate) <= times_wad(borrowed, borrow_rate));
}

// expect: compounding_never_trails_simple_interest proved
ASSAY_PROOF(compounding_never_trails_simple_interest) {
    const auto principal = any<U128>();
    const auto rate = any<U64>();
    assume(rate <= wad);
    U256 balance = principal;
    for (int year = 0; year < 3; ++year) balance = times_wad(balance, wad + rate);
    check(balance >= principal + 3 * times_wad(principal, rate));
}

// Each staker's claim is a difference of two floors, so the two may be overpaid, but by one unit at most.
// expect: reward_per_share_overpays_by_at_most_one proved
ASSAY_PROOF(reward_per_share_overpays_by_at_most_one) {
    const auto first = any<U64>();
    const auto second = any<U64>();
    const auto before = any<U128>();
    const auto reward = any<U64>();
    assume(first != 0);
    const U256 after = before + U256(reward) * wad / (U256(first) + second);
    U256 claimed = 0;
    for (const U64 stake : {first, second}) claimed += times_wad(stake, after) - times_wad(stake, before);
    check(claimed <= U256(reward) + 1);
}

// expect: two_sided_deposit_dilutes_neither_reserve proved
ASSAY_PROOF(two_sided_deposit_dilutes_neither_reserve) {
    const U256 base = any<U64>();
    const U256 quote = any<U64>();
    const U256 supply = any<U64>();
    const U256 added_base = any<U64>();
    const U256 added_quote = any<U64>();
    assume(base != 0 && quote != 0 && supply != 0);
    const U256 minted = std::min(added_base * supply / base, added_quote * supply / quote);
    check((base + added_base) * supply >= base * (supply + minted));
    check((quote + added_quote) * supply >= quote * (supply + minted));
}

static U256 newton_step(U128 square, U64 guess) { return (U256(guess) + square / guess) / 2; }

// expect: newton_step_never_undershoots_the_root proved
ASSAY_PROOF(newton_step_never_undershoots_the_root) {
    const auto invariant = any<U128>();
    const auto guess = any<U64>();
    assume(guess != 0);
    const U256 next = newton_step(invariant, guess);
    check(next > UINT64_MAX || (next + 1) * (next + 1) > invariant);
}

// One short of a perfect square, the iteration swings between two values and never settles.
// witness: base = 9000000000069, quote = 1000000000007, root = 3000000000021
// expect: geometric_mean_is_not_a_fixed_point failed
ASSAY_PROOF(geometric_mean_is_not_a_fixed_point) {
    const auto base = any<U64>();
    const auto quote = any<U64>();
    const auto root = any<U64>();
    assume(quote > 1'000'000'000 && base / 5 > quote && root != 0);
    const U128 invariant = U128(base) * quote;
    const U256 next_root = U256(root) + 1;
    if (U128(root) * root <= invariant && invariant < next_root * next_root) {
        check(newton_step(invariant, root) == root);
    }
}

// expect: time_weighted_price_survives_a_wrap proved
ASSAY_PROOF(time_weighted_price_survives_a_wrap) {
    const auto start = any<U128>();
    const auto low = any<U64>();
    const auto high = any<U64>();
    const auto seconds_low = any<U32>();
    const auto seconds_high = any<U32>();
    assume(low <= high && seconds_low != 0);
    U128 cumulative = start;
    cumulative += (U128(low) << 31) * seconds_low;
    cumulative += (U128(high) << 31) * seconds_high;
    const U128 average = (cumulative - start) / (U64(seconds_low) + seconds_high) >> 31;
    check(average >= low && average <= high);
}

// Zero means that nothing was ever recorded, but the accumulator is allowed to wrap.
// witness: cumulative = 0xe8ca54dc2d2aa534c3d93d65084d4710, base = 7001, quote = 3000000000000000000, elapsed = 90000
// expect: wrapped_oracle_looks_unused failed
ASSAY_PROOF(wrapped_oracle_looks_unused) {
    const auto cumulative = any<U128>();
    const auto base = any<U64>();
    const auto quote = any<U64>();
    const auto elapsed = any<U32>();
    assume(cumulative != 0 && base > 1'000 && quote > wad && elapsed > 86'400);
    const U128 price = (U128(quote) << 64) / base;
    check(cumulative + price * elapsed != 0);
}

// Comparing residues misses an overflow whose lost part is a multiple of the modulus.
// witness: balance = 0x10c6f7a0b522a3263a59e7aff658, index = 1000000000000000007
// expect: residue_audit_misses_an_overflow failed
ASSAY_PROOF(residue_audit_misses_an_overflow) {
    constexpr U64 modulus = 999'999'999'989;
    const auto balance = any<U128>();
    const auto index = any<U64>();
    const U128 scaled = balance * index;
    const bool audited = scaled % modulus == balance % modulus * (index % modulus) % modulus;
    check(!audited || scaled == U256(balance) * index);
}

// The remainder of a division by 10^27 does not fit the word that holds it.
// witness: principal = 123456789012347, growth = 12212549016032690500009984
// expect: narrowed_remainder_skips_the_round_up failed
ASSAY_PROOF(narrowed_remainder_skips_the_round_up) {
    const auto principal = any<U64>();
    const auto growth = any<U128>();
    assume(principal > 1'000'000'000 && principal < wad && growth > ray / 100 && growth < ray / 10);
    const U256 exact = U256(principal) * (ray + growth);
    const auto remainder = U64(exact % ray);
    const U256 owed = exact / ray + (remainder != 0);
    check(owed * ray >= exact);
}
