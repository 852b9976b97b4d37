// Vault shares, interest and constant-product pools. The verdicts are model-labelled.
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

namespace {

// One virtual asset and a million virtual shares blunt a donation to an empty vault.
struct Vault {
    U128 assets;
    U128 shares;

    U256 priced_assets() const { return U256(assets) + 1; }
    U256 priced_shares() const { return U256(shares) + 1'000'000; }
    U256 shares_for_deposit(U64 amount) const { return amount * priced_shares() / priced_assets(); }
    U256 assets_for_redeem(U256 count) const { return count * priced_assets() / priced_shares(); }
    U256 shares_for_withdrawal(U64 amount) const { return (amount * priced_shares() + assets) / priced_assets(); }

    void deposit(U64 amount) {
        shares += U128(shares_for_deposit(amount));
        assets += amount;
    }
};

} // namespace

// The burnt shares would redeem for the amount, and one fewer would not.
// expect: withdrawal_burns_just_enough_shares proved
ASSAY_PROOF(withdrawal_burns_just_enough_shares) {
    const auto vault = any<Vault>();
    const auto amount = any<U64>();
    assume(amount != 0 && amount <= vault.assets);
    const U256 burnt = vault.shares_for_withdrawal(amount);
    check(vault.assets_for_redeem(burnt) >= amount);
    check(vault.assets_for_redeem(burnt - 1) < amount);
}

// A donation of exactly a million times the deposit already leaves it no shares.
// witness: seed = 0, donation = 5000000007000000, amount = 5000000007
// expect: donation_at_the_limit_takes_a_deposit failed
ASSAY_PROOF(donation_at_the_limit_takes_a_deposit) {
    const auto seed = any<U64>();
    const auto donation = any<U64>();
    const auto amount = any<U64>();
    assume(amount > 1'000'000'000 && donation <= U128(amount) * 1'000'000);
    Vault vault{0, 0};
    vault.deposit(seed);
    vault.assets += donation;
    check(vault.shares_for_deposit(amount) != 0);
}

constexpr U128 ray = U128(1'000'000'000'000'000'000) * 1'000'000'000;
constexpr U64 seconds_per_year = 31'536'000;

// The scaled debt is rounded up and the index only grows.
// expect: indexed_debt_never_falls_below_the_loan proved
ASSAY_PROOF(indexed_debt_never_falls_below_the_loan) {
    const auto loan = any<U64>();
    const auto index = any<U128>();
    const auto basis_points = any<U32>();
    const auto seconds = any<U32>();
    assume(index >= ray && basis_points <= 100'000);
    const U256 scaled = (U256(loan) * ray + index - 1) / index;
    const U256 growth = ray + U256(ray) * basis_points * seconds / (U256(seconds_per_year) * 10'000);
    const U256 later_index = index * growth / ray;
    check(scaled * later_index / ray >= loan);
}

// Rounding to nearest both ways stays within a unit only while the index is below three.
// witness: amount = 3000005900001, index = 3000000900000000000000000000
// expect: indexed_balance_drifts_by_two failed
ASSAY_PROOF(indexed_balance_drifts_by_two) {
    const auto amount = any<U64>();
    const auto index = any<U128>();
    assume(index >= ray && index <= 3 * ray + ray / 1'000'000);
    const U256 scaled = (U256(amount) * ray + index / 2) / index;
    const U256 balance = (scaled * index + ray / 2) / ray;
    check(balance <= U256(amount) + 1 && balance + 1 >= amount);
}

// Fractions that add up to exactly one unit stay in the carry.
// witness: principal = 7000000000020, basis_points = 500, periods = {10000001, 21535999}
// expect: interest_carry_waits_at_a_whole_unit failed
ASSAY_PROOF(interest_carry_waits_at_a_whole_unit) {
    constexpr U64 divisor = seconds_per_year * 10'000;
    const auto principal = any<U64>();
    const auto basis_points = any<U32>();
    const auto periods = any<std::array<U32, 2>>();
    assume(basis_points <= 10'000);
    U128 interest = 0;
    U64 carry = 0;
    for (const U32 seconds : periods) {
        const U128 accrued = U128(principal) * basis_points * seconds;
        interest += accrued / divisor;
        carry += U64(accrued % divisor);
        if (carry > divisor) {
            carry -= divisor;
            ++interest;
        }
    }
    check(interest == U128(principal) * basis_points * (U64(periods[0]) + periods[1]) / divisor);
}

// Paying the exact-output quote into the exact-input formula yields enough.
// expect: quoted_input_buys_the_wanted_output proved
ASSAY_PROOF(quoted_input_buys_the_wanted_output) {
    const auto reserve_in = any<U64>();
    const auto reserve_out = any<U64>();
    const auto wanted = any<U64>();
    const auto fee_ppm = any<U32>();
    assume(reserve_in != 0 && wanted < reserve_out && fee_ppm <= 100'000);
    const U32 kept_ppm = 1'000'000 - fee_ppm;
    const U256 quote = U256(reserve_in) * wanted * 1'000'000 / (U256(reserve_out - wanted) * kept_ppm) + 1;
    const U256 traded = quote * kept_ppm;
    check(traded * reserve_out / (U256(reserve_in) * 1'000'000 + traded) >= wanted);
}

// The least reserve to keep is rounded down, so the largest allowed trade shrinks the pool.
// witness: reserve_in = 3000000000001, reserve_out = 7000000000003, paid = 500000000009, taken = 1000000000016
// expect: floored_reserve_limit_leaks_value failed
ASSAY_PROOF(floored_reserve_limit_leaks_value) {
    const auto reserve_in = any<U64>();
    const auto reserve_out = any<U64>();
    const auto paid = any<U64>();
    const auto taken = any<U64>();
    assume(reserve_in > 1'000'000'000'000 && paid <= reserve_in / 2);
    assume(taken > 1'000'000'000 && taken <= reserve_out / 2);
    const U128 invariant = U128(reserve_in) * reserve_out;
    const U128 new_in = U128(reserve_in) + paid;
    const U64 new_out = reserve_out - taken;
    if (new_out >= invariant / new_in) check(U256(new_in) * new_out >= invariant);
}
