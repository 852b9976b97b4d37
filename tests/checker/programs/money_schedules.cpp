// Amounts shared out over time or among recipients. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U32 = std::uint32_t;
using U64 = std::uint64_t;
using U128 = unsigned __int128;
using U256 = unsigned _BitInt(256);

namespace {

struct Grant {
    U128 total;
    U64 start;
    U64 cliff;
    U64 end;

    U128 vested(U64 now) const {
        if (now < cliff) return 0;
        if (now >= end) return total;
        return U128(U256(total) * (now - start) / (end - start));
    }
};

} // namespace

// What has vested never shrinks, across the cliff and the end alike.
// expect: vesting_only_grows_up_to_the_grant proved
ASSAY_PROOF(vesting_only_grows_up_to_the_grant) {
    const auto grant = any<Grant>();
    const auto earlier = any<U64>();
    const auto later = any<U64>();
    assume(grant.start <= grant.cliff && grant.cliff <= grant.end && earlier <= later);
    check(grant.vested(earlier) <= grant.vested(later));
    check(grant.vested(later) <= grant.total);
}

// A rate rounded up at nine places is safe for 10^9 seconds, just under the longest term.
// witness: deposit = 1000550076002, duration = 1000050001, elapsed = 1000050001
// expect: longest_streams_overdraw failed
ASSAY_PROOF(longest_streams_overdraw) {
    constexpr U64 precision = 1'000'000'000;
    const auto deposit = any<U64>();
    const auto duration = any<U32>();
    const auto elapsed = any<U32>();
    assume(duration != 0 && duration <= 11'575 * 86'400 && elapsed <= duration);
    const U128 rate = (U128(deposit) * precision + duration - 1) / duration;
    check(rate * elapsed / precision <= deposit);
}

// Dividing what is left by the payments left clears the debt in near-equal steps.
// expect: instalments_from_the_balance_are_level proved
ASSAY_PROOF(instalments_from_the_balance_are_level) {
    const auto debt = any<U128>();
    const auto count = any<U32>();
    assume(count >= 1 && count <= 6);
    U128 balance = debt;
    for (U32 left = count; left > 0; --left) {
        const U128 payment = balance / left;
        check(payment >= debt / count && payment - debt / count <= 1);
        balance -= payment;
    }
    check(balance == 0);
}

// Instalments rounded up leave something for the last only above the square, not at it.
// witness: debt = 994519232928001, count = 31536000
// expect: last_instalment_can_be_empty failed
ASSAY_PROOF(last_instalment_can_be_empty) {
    const auto debt = any<U64>();
    const auto count = any<U32>();
    assume(count > 100'000);
    const U64 regular_count = count - 1;
    assume(debt >= regular_count * regular_count);
    const U64 regular = (debt - 1) / count + 1;
    check(U128(regular) * regular_count < debt);
}

template <std::size_t Size>
static U128 sum(const std::array<U64, Size>& values) {
    U128 total = 0;
    for (const U64 value : values) total += value;
    return total;
}

template <std::size_t Size>
static std::array<U64, Size> split_cumulatively(U64 amount, const std::array<U64, Size>& weights) {
    std::array<U64, Size> parts{};
    U128 weight_so_far = 0;
    U64 paid = 0;
    for (std::size_t i = 0; i < Size; ++i) {
        weight_so_far += weights[i];
        const U64 due = U64(U256(amount) * weight_so_far / sum(weights));
        parts[i] = due - paid;
        paid = due;
    }
    return parts;
}

// Differences of running floors add up, and each is within a unit of its quota.
// expect: cumulative_split_is_exact_and_fair proved
ASSAY_PROOF(cumulative_split_is_exact_and_fair) {
    const auto amount = any<U64>();
    const auto weights = any<std::array<U64, 4>>();
    const U256 whole = sum(weights);
    assume(whole != 0);
    const auto parts = split_cumulatively(amount, weights);
    check(sum(parts) == amount);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const U256 quota = U256(amount) * weights[i];
        check(parts[i] * whole < quota + whole && quota < parts[i] * whole + whole);
    }
}

// A payment worth a unit to the middle recipient is safe, but the test rounds its share up.
// witness: total = 999999003, payment = 1000, weights = {3330000000010000000, 9999999969999998, 6660000000020000002}
// expect: running_split_claws_back failed
ASSAY_PROOF(running_split_claws_back) {
    const auto total = any<U64>();
    const auto payment = any<U32>();
    const auto weights = any<std::array<U64, 3>>();
    assume(total <= UINT64_MAX - payment);
    for (const U64 weight : weights) assume(weight >= 1'000'000'000'000'000);
    const U128 share_ppb = (U128(weights[1]) * 1'000'000'000 + sum(weights) - 1) / sum(weights);
    assume(share_ppb * payment >= 1'000'000'000);
    check(split_cumulatively(total + payment, weights)[1] >= split_cumulatively(total, weights)[1]);
}

// The remainders add up to the dust's worth, so there are always enough above zero.
// expect: largest_remainder_skips_exact_shares proved
ASSAY_PROOF(largest_remainder_skips_exact_shares) {
    const auto amount = any<U64>();
    const auto weights = any<std::array<U64, 3>>();
    const U128 whole = sum(weights);
    assume(whole != 0);
    std::array<U64, 3> parts{};
    std::array<U128, 3> remainders{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = U64(U128(amount) * weights[i] / whole);
        remainders[i] = U128(amount) * weights[i] % whole;
    }
    for (U128 dust = amount - sum(parts); dust > 0; --dust) {
        std::size_t best = 0;
        for (std::size_t i = 1; i < parts.size(); ++i) {
            if (remainders[i] > remainders[best]) best = i;
        }
        check(remainders[best] != 0);
        remainders[best] = 0;
        ++parts[best];
    }
    check(sum(parts) == amount);
}

// The key drops a remainder's low byte, so a near tie goes to the smaller one.
// witness: amount = 18169336384439451, weights = {3000000000000037, 17000000000000064}
// expect: shortened_sort_key_picks_the_wrong_side failed
ASSAY_PROOF(shortened_sort_key_picks_the_wrong_side) {
    const auto amount = any<U64>();
    const auto weights = any<std::array<U64, 2>>();
    assume(weights[0] >= 1'000'000'000'000'000 && weights[0] <= weights[1] / 5);
    const U128 whole = sum(weights);
    const U128 first_quota = U128(amount) * weights[0];
    const U128 second_quota = U128(amount) * weights[1];
    U128 first = first_quota / whole;
    const bool has_dust = first + second_quota / whole < amount;
    if (has_dust && (first_quota % whole) >> 8 >= (second_quota % whole) >> 8) ++first;
    check(U256(first) * whole <= U256(first_quota) + whole / 2);
}
