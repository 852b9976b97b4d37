#include "model/ledger.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace aliquot::model {
namespace {

using Holders = std::vector<Holder>;

constexpr Amount greatest = std::numeric_limits<Amount>::max();
constexpr Plan plan = *Plan::from_shares(std::array<std::uint32_t, 3>{7000, 2500, 500});

constexpr Holder account(std::uint8_t index) { return {Holder::Kind::account, index}; }
constexpr Holder escrow(std::uint8_t index) { return {Holder::Kind::escrow, index}; }

Balances after_paying(const Balances& before, Holder payer, Amount amount, const Holders& recipients,
                      Payout expected = Payout::paid) {
    Ledger ledger = Ledger::open(before).value();
    EXPECT_EQ(ledger.pay_out(payer, amount, plan, recipients), expected);
    return ledger.balances();
}

TEST(Ledger, OpensOnlyWithSoundBalances) {
    EXPECT_TRUE(Ledger::open({greatest - 1, 0, 1}));
    EXPECT_FALSE(Ledger::open({greatest, 0, 1}));
    EXPECT_FALSE(Ledger::open({5, -1}));
}

TEST(Ledger, PaysAccountsAndEscrows) {
    EXPECT_EQ(after_paying({100, 1}, account(0), 99, {account(1), escrow(0), escrow(3)}),
              (Balances{1, 70, 0, 0, 0, 0, 0, 0, 24, 0, 0, 6}));
}

TEST(Ledger, PaysFromAnEscrow) {
    EXPECT_EQ(after_paying({0, 0, 0, 0, 0, 0, 0, 0, 100}, escrow(0), 100, {account(0), account(1), account(7)}),
              (Balances{70, 25, 0, 0, 0, 0, 0, 5}));
}

TEST(Ledger, RecipientMayRepeatOrBeThePayer) {
    EXPECT_EQ(after_paying({100}, account(0), 100, {account(1), account(0), account(1)}), (Balances{25, 75}));
    EXPECT_EQ(after_paying({greatest}, account(0), greatest, Holders(3, account(0))), Balances{greatest});
}

TEST(Ledger, RefusalChangesNothing) {
    const Balances before{100, 5};
    const Holders three(3, account(1));
    const auto expect_refused = [&](Holder payer, Amount amount, const Holders& recipients, Payout reason) {
        EXPECT_EQ(after_paying(before, payer, amount, recipients, reason), before);
    };
    expect_refused(account(8), 1, three, Payout::unknown_holder);
    expect_refused(account(0), 1, {account(1), account(1), escrow(4)}, Payout::unknown_holder);
    expect_refused({static_cast<Holder::Kind>(2), 0}, 1, three, Payout::unknown_holder);
    expect_refused(account(0), -1, three, Payout::amount_negative);
    expect_refused(account(0), 101, three, Payout::insufficient_funds);
    for (const std::size_t count : {0, 2, 4, 33}) {
        expect_refused(account(0), 1, Holders(count, account(1)), Payout::wrong_recipient_count);
    }
}

} // namespace
} // namespace aliquot::model
