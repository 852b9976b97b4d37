// Wide amounts kept in several words, lowest first. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U64 = std::uint64_t;
using U128 = unsigned __int128;
using U256 = unsigned _BitInt(256);

using Limbs = std::array<U64, 4>;

static U256 value_of(const Limbs& limbs) {
    U256 value = 0;
    for (std::size_t i = limbs.size(); i-- > 0;) value = (value << 64) | limbs[i];
    return value;
}

// The chain gives the wide difference, and its last borrow means an overdraft.
// expect: borrow_chain_subtracts_and_compares proved
ASSAY_PROOF(borrow_chain_subtracts_and_compares) {
    const auto balance = any<Limbs>();
    const auto debit = any<Limbs>();
    Limbs rest{};
    bool borrow = false;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const U64 difference = balance[i] - debit[i];
        rest[i] = difference - U64(borrow);
        borrow = balance[i] < debit[i] || difference < U64(borrow);
    }
    check(value_of(rest) == value_of(balance) - value_of(debit));
    check(borrow == (value_of(balance) < value_of(debit)));
}

// The carry out is decided before the carry in is added, which can fill a limb.
// witness: left = {700000000000000000, 123456789012345678, 0}, right = {600000000000000000, 876543210987654321, 0}
// expect: decimal_carry_does_not_ripple failed
ASSAY_PROOF(decimal_carry_does_not_ripple) {
    constexpr U64 base = 1'000'000'000'000'000'000;
    const auto left = any<std::array<U64, 3>>();
    const auto right = any<std::array<U64, 3>>();
    U64 carry = 0;
    for (std::size_t i = 0; i < left.size(); ++i) {
        assume(left[i] < base && right[i] < base);
        const U64 column = left[i] + right[i];
        const bool spills = column >= base;
        const U64 limb = (spills ? column - base : column) + carry;
        check(limb < base);
        carry = spills;
    }
}

// The remainder stays below the divisor, so each quotient limb fits.
// expect: long_division_by_a_word_is_exact proved
ASSAY_PROOF(long_division_by_a_word_is_exact) {
    const auto amount = any<Limbs>();
    const auto divisor = any<U64>();
    assume(divisor != 0);
    Limbs quotient{};
    U64 rest = 0;
    for (std::size_t i = amount.size(); i-- > 0;) {
        const U128 window = (U128(rest) << 64) | amount[i];
        quotient[i] = U64(window / divisor);
        rest = U64(window % divisor);
    }
    check(value_of(quotient) == value_of(amount) / divisor);
    check(rest == value_of(amount) % divisor);
}

// Adding the small carry to a product's low word can itself carry.
// witness: low = 10000000000000000000, high = 14333077146040883
// expect: scaling_limbs_loses_a_rare_carry failed
ASSAY_PROOF(scaling_limbs_loses_a_rare_carry) {
    constexpr U64 factor = 1'000'003;
    const auto low = any<U64>();
    const auto high = any<U64>();
    assume(high < 1'000'000'000'000'000'000);
    const Limbs amount{low, high, 0, 0};
    Limbs scaled{};
    U64 carry = 0;
    for (std::size_t i = 0; i < amount.size(); ++i) {
        const U128 product = U128(amount[i]) * factor;
        scaled[i] = U64(product) + carry;
        carry = U64(product >> 64);
    }
    check(value_of(scaled) == value_of(amount) * factor);
}
