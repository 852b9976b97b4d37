// The ledger's hard cases, with no contract in between: the kernel runs, and a cover shows that each case arises.
#include "proofs/complete/ledger_invariant.hpp"
#include "proofs/split_properties.hpp"

namespace aliquot::proofs {

using model::account, model::escrow;

// Every valid list of shares.
template <std::size_t Count>
Split any_split_among(const std::array<Holder, Count>& recipients) {
    const auto shares = any_valid_shares<Count>();
    Split split{Count, {}, {}};
    for (std::size_t entry = 0; entry < Count; ++entry) {
        split.shares[entry] = shares[entry];
        split.recipients[entry] = recipients[entry];
    }
    return split;
}

// Every sound ledger with these splits.
Ledger any_ledger_with(const Splits& splits) {
    const Ledger state{assay::any<Books>(), splits};
    assay::assume(is_sound(state));
    return state;
}

Wide gain_of(Holder holder, const Ledger& before, const Ledger& after) {
    return Wide{after.books.balances[holder.slot()]} - before.books.balances[holder.slot()];
}

// What the kernel gives each of the split's recipients.
template <std::size_t Count>
std::array<Amount, Count> parts_under(const Split& split, Amount amount) {
    return checked_split<Count>(*Plan::from_shares(std::span(split.shares).first<Count>()), amount);
}

ASSAY_PROOF(proof_complete_ledger_recipient_listed_twice) {
    const Split split = any_split_among(std::array{account(1), account(2), account(3), account(1)});
    const Ledger before = any_ledger_with({split});
    const auto amount = assay::any<Amount>();
    Ledger after = before;
    assay::assume(model::pay(after, 0, 0, amount) == Outcome::done);
    const auto parts = parts_under<4>(split, amount);
    assay::check(gain_of(account(1), before, after) == Wide{parts[0]} + parts[3]);
    assay::cover(parts[0] > 0 && parts[3] > 0);
}

ASSAY_PROOF(proof_complete_ledger_payer_is_recipient) {
    const Split split = any_split_among(std::array{account(1), account(0), escrow(0), account(2)});
    const Ledger before = any_ledger_with({split});
    const auto amount = assay::any<Amount>();
    Ledger after = before;
    assay::assume(model::pay(after, 0, 0, amount) == Outcome::done);
    const auto parts = parts_under<4>(split, amount);
    assay::check(gain_of(account(0), before, after) == Wide{parts[1]} - amount);
    assay::cover(parts[1] > 0 && amount == before.books.balances[0]);
}

// Two splits pay each other and an account each. What has not reached the accounts is still in the two escrows.
ASSAY_PROOF(proof_complete_ledger_cycle_loses_nothing) {
    const Ledger before = any_ledger_with(
        {any_split_among(std::array{account(0), escrow(1)}), any_split_among(std::array{account(1), escrow(0)})});
    Ledger after = before;
    assay::check(model::cascade(after, 0, 1) == Outcome::done);
    const auto gain = [&](Holder holder) { return gain_of(holder, before, after); };
    assay::check(gain(account(0)) + gain(account(1)) + gain(escrow(0)) + gain(escrow(1)) == 0);
    assay::cover(before.books.balances[escrow(1).slot()] == 0 && after.books.balances[escrow(0).slot()] > 0 &&
                 gain(account(0)) > 0 && gain(account(1)) > 0);
}

// The contracts would allow a cascade that stops early. This one must go through exactly as many levels as it is told.
ASSAY_PROOF(proof_complete_ledger_cascade_reaches_its_depth) {
    const auto all_to = [](Holder holder) { return Split{1, {total_shares}, {holder}}; };
    const Ledger before =
        any_ledger_with({all_to(escrow(1)), all_to(escrow(2)), all_to(escrow(3)), all_to(account(0))});
    Wide swept = 0;
    for (SplitId depth = 0; depth <= 3; ++depth) {
        Ledger after = before;
        assay::check(model::cascade(after, 0, depth) == Outcome::done);
        swept += before.books.balances[escrow(depth).slot()];
        assay::check(gain_of(before.splits[depth].recipients[0], before, after) == swept);
    }
}

} // namespace aliquot::proofs
