#include "model/ledger.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace aliquot::model {
namespace {

using Holders = std::vector<Holder>;

constexpr Amount greatest = std::numeric_limits<Amount>::max();
constexpr Plan plan = *Plan::from_shares(std::array<std::uint32_t, 3>{7000, 2500, 500});

Balances after_paying(const Balances& before, Holder payer, Amount amount, const Holders& recipients,
                      Outcome expected = Outcome::done) {
    Balances after = before;
    EXPECT_EQ(pay_out(after, payer, amount, plan, recipients), expected);
    return after;
}

TEST(Ledger, OpensOnlyWithSoundBalances) {
    EXPECT_TRUE(open_ledger({greatest - 1, 0, 1}));
    EXPECT_FALSE(open_ledger({greatest, 0, 1}));
    EXPECT_FALSE(open_ledger({5, -1}));
}

TEST(Payout, PaysAccountsAndEscrows) {
    EXPECT_EQ(after_paying({100, 1}, account(0), 99, {account(1), escrow(0), escrow(3)}),
              (Balances{1, 70, 0, 0, 0, 0, 0, 0, 24, 0, 0, 6}));
}

TEST(Payout, PaysFromAnEscrow) {
    EXPECT_EQ(after_paying({0, 0, 0, 0, 0, 0, 0, 0, 100}, escrow(0), 100, {account(0), account(1), account(7)}),
              (Balances{70, 25, 0, 0, 0, 0, 0, 5}));
}

TEST(Payout, RecipientMayRepeatOrBeThePayer) {
    EXPECT_EQ(after_paying({100}, account(0), 100, {account(1), account(0), account(1)}), (Balances{25, 75}));
    EXPECT_EQ(after_paying({greatest}, account(0), greatest, Holders(3, account(0))), Balances{greatest});
}

TEST(Payout, RefusalChangesNothing) {
    const Balances before{100, 5};
    const Holders three(3, account(1));
    const auto expect_refused = [&](Holder payer, Amount amount, const Holders& recipients, Outcome reason) {
        EXPECT_EQ(after_paying(before, payer, amount, recipients, reason), before);
    };
    expect_refused(account(8), 1, three, Outcome::unknown_holder);
    expect_refused(account(0), 1, {account(1), account(1), escrow(4)}, Outcome::unknown_holder);
    expect_refused({static_cast<Holder::Kind>(2), 0}, 1, three, Outcome::unknown_holder);
    expect_refused(account(0), -1, three, Outcome::amount_negative);
    expect_refused(account(0), 101, three, Outcome::insufficient_funds);
    for (const std::size_t count : {0, 2, 4, 33}) {
        expect_refused(account(0), 1, Holders(count, account(1)), Outcome::wrong_recipient_count);
    }
}

constexpr Split all_to(Holder holder) { return {1, {10'000}, {holder}}; }
constexpr Split halves(Holder first, Holder second) { return {2, {5000, 5000}, {first, second}}; }

class Machine : public testing::Test {
protected:
    // Each split is made before those that name it.
    void create(const std::vector<Split>& splits) {
        for (std::size_t id = splits.size(); id-- > 0;) {
            ASSERT_EQ(create_split(ledger, SplitId(id), splits[id]), Outcome::done);
        }
    }

    template <class Step, class... Argument>
    void expect_done(Step step, Argument... arguments) {
        EXPECT_EQ(step(ledger, arguments...), Outcome::done);
    }

    template <class Step, class... Argument>
    void expect_refused(Outcome reason, Step step, Argument... arguments) {
        const Ledger before = ledger;
        EXPECT_EQ(step(ledger, arguments...), reason);
        EXPECT_EQ(ledger, before);
    }

    Ledger ledger = open_ledger({1000}).value();
};

TEST_F(Machine, PaysThroughASplitWithTheDustToTheLast) {
    create({{3, {3333, 3333, 3334}, {account(1), escrow(0), account(2)}}});
    expect_done(pay, 0, 0, 100);
    EXPECT_EQ(ledger.books, (Books{{900, 33, 34, 0, 0, 0, 0, 0, 33}, 33, 0}));
}

TEST_F(Machine, PaysARecipientListedTwiceAndThePayer) {
    create({{4, {1000, 2000, 3000, 4000}, {account(1), account(0), account(1), account(2)}}});
    expect_done(pay, 0, 0, 1000);
    EXPECT_EQ(ledger.books, (Books{{200, 400, 400}, 0, 0}));
}

TEST_F(Machine, MovesTheGreatestAmount) {
    ledger = open_ledger({greatest}).value();
    create({halves(account(1), account(2))});
    expect_done(deposit, 0, 0, greatest, 0);
    expect_done(distribute, 0);
    EXPECT_EQ(ledger.books, (Books{{0, greatest / 2, greatest / 2 + 1}, 0, 0}));
}

TEST_F(Machine, CreditsWhatArrivesOfADeposit) {
    create({all_to(account(1))});
    expect_done(deposit, 0, 0, 100, 3);
    EXPECT_EQ(ledger.books, (Books{{900, 0, 0, 0, 0, 0, 0, 0, 97}, 97, 3}));
}

TEST_F(Machine, DistributesToTheRecipientsOfTheDayAndNoFurther) {
    create({all_to(account(1)), all_to(account(3))});
    expect_done(deposit, 0, 0, 101, 0);
    expect_done(change_recipients, 0, halves(account(2), escrow(1)));
    expect_done(distribute, 0);
    EXPECT_EQ(ledger.books, (Books{{899, 0, 50, 0, 0, 0, 0, 0, 0, 51}, 51, 0}));
}

TEST_F(Machine, CascadesAsDeepAsItIsTold) {
    create({halves(account(1), escrow(1)), halves(account(2), escrow(2)), halves(account(3), escrow(3)),
            all_to(account(4))});
    expect_done(deposit, 0, 0, 800, 0);
    const Ledger funded = ledger;
    expect_done(cascade, 0, 2);
    EXPECT_EQ(ledger.books, (Books{{200, 400, 200, 100, 0, 0, 0, 0, 0, 0, 0, 100}, 100, 0}));
    ledger = funded;
    expect_done(cascade, 0, 3);
    EXPECT_EQ(ledger.books, (Books{{200, 400, 200, 100, 100}, 0, 0}));
}

TEST_F(Machine, KeepsWhatGoesRoundACycleInEscrow) {
    create({halves(account(1), escrow(1)), all_to(account(2))});
    expect_done(change_recipients, 1, halves(account(2), escrow(0)));
    expect_done(deposit, 0, 0, 160, 0);
    expect_done(cascade, 0, 3);
    EXPECT_EQ(ledger.books, (Books{{840, 100, 50, 0, 0, 0, 0, 0, 10}, 10, 0}));
}

TEST_F(Machine, ClosesOnlyASplitThatIsEmptyAndNamedByNoOther) {
    create({halves(escrow(0), escrow(1)), all_to(account(1))});
    expect_refused(Outcome::split_in_use, close_split, 1);
    expect_done(close_split, 0);
    expect_done(deposit, 0, 1, 1, 0);
    expect_refused(Outcome::escrow_not_empty, close_split, 1);
    expect_done(distribute, 1);
    expect_done(close_split, 1);
    EXPECT_EQ(ledger, open_ledger({999, 1}));
}

TEST_F(Machine, StoresOnlyValidSplits) {
    create({all_to(account(1))});
    const auto expect_not_stored = [&](Outcome reason, const Split& split) {
        expect_refused(reason, create_split, 1, split);
        expect_refused(reason, change_recipients, 0, split);
    };
    expect_not_stored(Outcome::wrong_recipient_count, {});
    expect_not_stored(Outcome::wrong_recipient_count, {5, {2500, 2500, 2500, 2500}, {}});
    expect_not_stored(Outcome::invalid_shares, {2, {5000, 4999}, {}});
    expect_not_stored(Outcome::invalid_shares, {2, {10'000, 0}, {}});
    expect_not_stored(Outcome::unknown_holder, all_to(account(8)));
    expect_not_stored(Outcome::unknown_holder, all_to(escrow(4)));
    expect_not_stored(Outcome::unknown_holder, all_to(escrow(2)));
    expect_refused(Outcome::split_already_open, create_split, 0, all_to(account(2)));
    expect_refused(Outcome::unknown_split, create_split, 4, all_to(account(2)));
}

TEST_F(Machine, RefusesASplitThatIsNotOpen) {
    for (const SplitId id : {0, 4}) {
        expect_refused(Outcome::unknown_split, change_recipients, id, all_to(account(1)));
        expect_refused(Outcome::unknown_split, pay, 0, id, 1);
        expect_refused(Outcome::unknown_split, deposit, 0, id, 1, 0);
        expect_refused(Outcome::unknown_split, distribute, id);
        expect_refused(Outcome::unknown_split, cascade, id, 0);
        expect_refused(Outcome::unknown_split, close_split, id);
    }
}

TEST_F(Machine, RefusesBadAmountsAndDepths) {
    create({all_to(account(1))});
    expect_refused(Outcome::unknown_holder, pay, 8, 0, 1);
    expect_refused(Outcome::amount_negative, pay, 0, 0, -1);
    expect_refused(Outcome::insufficient_funds, pay, 0, 0, 1001);
    expect_refused(Outcome::insufficient_funds, deposit, 0, 0, 1001, 1);
    expect_refused(Outcome::fee_out_of_range, deposit, 0, 0, 10, -1);
    expect_refused(Outcome::fee_out_of_range, deposit, 0, 0, 10, 11);
    expect_refused(Outcome::too_deep, cascade, 0, 4);
}

} // namespace
} // namespace aliquot::model
