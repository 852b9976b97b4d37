// Trading, margin and cost basis. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I64 = std::int64_t;
using U128 = unsigned __int128;
using I128 = __int128;
using U256 = unsigned _BitInt(256);

constexpr U64 billion = 1'000'000'000;

// expect: average_entry_lies_between_the_fills proved
ASSAY_PROOF(average_entry_lies_between_the_fills) {
    const auto held = any<U64>();
    const auto entry = any<U128>();
    const auto bought = any<U64>();
    const auto price = any<U128>();
    assume(bought != 0);
    const U256 average = (U256(held) * entry + U256(bought) * price) / (U256(held) + bought);
    check(average >= std::min(entry, price) && average <= std::max(entry, price));
}

// expect: partial_sale_never_lowers_the_unit_cost proved
ASSAY_PROOF(partial_sale_never_lowers_the_unit_cost) {
    const auto basis = any<U128>();
    const auto held = any<U64>();
    const auto sold = any<U64>();
    assume(sold < held);
    const U128 remaining = basis - U128(U256(basis) * sold / held);
    check(remaining / (held - sold) >= basis / held);
}

// expect: liquidation_price_divides_safe_from_unsafe proved
ASSAY_PROOF(liquidation_price_divides_safe_from_unsafe) {
    const auto collateral = any<U64>();
    const auto debt = any<U64>();
    const auto threshold = any<U16>();
    const auto price = any<U64>();
    assume(collateral != 0 && debt != 0 && threshold != 0 && threshold <= 10'000);
    const U256 borrowing_power = U256(collateral) * price * threshold / 10'000 / billion;
    const U128 last_unsafe_price = (U128(debt) * 10'000 * billion - 1) / (U128(collateral) * threshold);
    check((borrowing_power < debt) == (price <= last_unsafe_price));
}

// Both tests are strict, so an account exactly at its margin is neither served nor closed.
// witness: size = 730000000073, price = 4100000000000, equity = 187062500018706250, margin = 625
// expect: account_exactly_at_margin_is_stuck failed
ASSAY_PROOF(account_exactly_at_margin_is_stuck) {
    const auto size = any<U64>();
    const auto price = any<U64>();
    const auto equity = any<U64>();
    const auto margin = any<U16>();
    assume(size > billion && price > billion && margin > 100 && margin < 1'000);
    const U256 required = U256(size) * price * margin;
    const U256 available = U256(equity) * 10'000 * 1'000'000;
    const bool may_trade = available > required;
    const bool may_be_closed = available < required;
    check(may_trade || may_be_closed);
}

// The notionals of the two legs are compared after wrapping.
// witness: bought = 9149562856786, bid = 3354489398838, sold = 96983204309972, ask = 3354727762343
// expect: unequal_legs_match_in_one_word failed
ASSAY_PROOF(unequal_legs_match_in_one_word) {
    const auto bought = any<U64>();
    const auto bid = any<U64>();
    const auto sold = any<U64>();
    const auto ask = any<U64>();
    for (const U64 value : {bought, bid, sold, ask}) assume(value > billion && value < 1'000'000 * billion);
    assume(bid < ask && ask - bid < bid / 100);
    const bool balanced = bought * bid == sold * ask;
    check(balanced == (U128(bought) * bid == U128(sold) * ask));
}

// The holder's result is tested for range, but its negation is not.
// witness: position = 12968300760047, index_change = -711224408464548
// expect: funding_payment_has_no_opposite failed
ASSAY_PROOF(funding_payment_has_no_opposite) {
    const auto position = any<I64>();
    const auto index_change = any<I64>();
    assume(position > 0 && position < INT64_MAX / 1'000 && index_change > -INT64_MAX / 1'000);
    const I128 payment = I128(position) * index_change / I64(billion);
    if (payment < INT64_MIN || payment > INT64_MAX) return;
    const auto to_holder = I64(payment);
    const I64 to_counterparty = -to_holder;
    check((to_holder > 0) == (to_counterparty < 0));
}

// A contract is worth a fixed sum of dollars, and is settled in the coin.
// expect: inverse_contract_profit_has_two_forms proved
ASSAY_PROOF(inverse_contract_profit_has_two_forms) {
    const auto notional = any<U128>();
    const auto entry = any<U64>();
    const auto exit = any<U64>();
    assume(entry != 0 && entry <= exit);
    const U128 by_legs = notional / entry - notional / exit;
    const U256 at_once = U256(notional) * (exit - entry) / (U256(entry) * exit);
    check(by_legs == at_once || by_legs == at_once + 1);
}

// expect: reverse_split_pays_fractions_in_cash proved
ASSAY_PROOF(reverse_split_pays_fractions_in_cash) {
    const auto shares = any<U64>();
    const auto issued = any<U32>();
    const auto retired = any<U32>();
    const auto new_price = any<U64>();
    assume(issued != 0 && issued < retired);
    const U128 entitlement = U128(shares) * issued;
    const U128 new_shares = entitlement / retired;
    const U128 cash = entitlement % retired * new_price / retired;
    check(new_shares * new_price + cash == U256(entitlement) * new_price / retired);
}

// expect: variance_of_three_prices_is_not_negative proved
ASSAY_PROOF(variance_of_three_prices_is_not_negative) {
    U256 sum = 0;
    U256 squares = 0;
    for (int day = 0; day < 3; ++day) {
        const U256 price = any<U64>();
        sum += price;
        squares += price * price;
    }
    const U256 mean = sum / 3;
    check(squares / 3 >= mean * mean);
}

// Rounding can carry into a seventeenth digit after the exponent has been chosen.
// witness: price = 3132376703822586, quantity = 3192464044250020
// expect: decimal_product_is_left_unnormalised failed
ASSAY_PROOF(decimal_product_is_left_unnormalised) {
    constexpr U64 least = 1'000'000 * billion;
    constexpr U64 limit = 10 * least;
    const auto price = any<U64>();
    const auto quantity = any<U64>();
    assume(price >= 2 * least && price < limit && quantity >= 2 * least && quantity < limit);
    const U128 product = U128(price) * quantity;
    const U64 dropped = product >= U128(least) * limit ? limit : least;
    const U128 mantissa = (product + dropped / 2) / dropped;
    check(mantissa >= least && mantissa < limit);
}
