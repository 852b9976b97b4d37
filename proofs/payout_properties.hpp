// The property of payouts that more than one tier proves.
#pragma once

#include "model/payout.hpp"
#include "proofs/split_properties.hpp"

namespace aliquot::proofs {

inline model::Balances any_sound_balances() {
    const auto balances = assay::any<model::Balances>();
    assay::assume(model::are_sound(balances));
    return balances;
}

inline model::Holder any_existing_holder() {
    const auto holder = assay::any<model::Holder>();
    assay::assume(holder.exists());
    return holder;
}

// For every ledger, payer that can afford the amount, valid vector of shares and choice of recipients.
template <std::size_t Count>
void check_payout_creates_no_value(Amount amount) {
    const Plan plan = checked_plan(any_valid_shares<Count>());
    const model::Holder payer = any_existing_holder();
    std::array<model::Holder, Count> recipients;
    for (model::Holder& recipient : recipients) {
        recipient = any_existing_holder();
    }
    const model::Balances before = any_sound_balances();
    assay::assume(amount <= before[payer.slot()]);

    model::Balances after = before;
    assay::check(model::pay_out(after, payer, amount, plan, recipients) == model::Outcome::done);

    assay::check(reference::sum(after) == reference::sum(before));
    const auto credits = checked_split<Count>(plan, amount);
    assay::check(reference::sum(credits) == amount);

    // Any one holder, the payer included, gains exactly its credits and loses exactly what it paid.
    const std::size_t slot = any_existing_holder().slot();
    reference::Wide expected = before[slot];
    expected -= payer.slot() == slot ? amount : 0;
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        expected += recipients[recipient].slot() == slot ? credits[recipient] : 0;
    }
    assay::check(after[slot] == expected);
    assay::check(after[slot] >= 0);
}

} // namespace aliquot::proofs
