// A property of several steps. It calls the model as a program would, so it can be proved with or without contracts.
#pragma once

#include "proofs/complete/ledger_machine.hpp"

namespace aliquot::proofs {

// After a deposit, the split is pointed at the payer alone and distributed. The payer then has all that was in the
// escrow, and its own money less the fee.
inline void check_deposit_can_be_recovered() {
    Ledger state = any_sound_ledger();
    const auto payer = assay::any<AccountId>();
    const auto id = assay::any<SplitId>();
    const auto fee = assay::any<Amount>();
    const Balances before = state.books.balances;
    assay::assume(model::deposit(state, payer, id, assay::any<Amount>(), fee) == Outcome::done);
    assay::check(model::change_recipients(state, id, {1, {total_shares}, {model::account(payer)}}) == Outcome::done);
    assay::check(model::distribute(state, id) == Outcome::done);
    const std::size_t escrow = model::escrow(id).slot();
    assay::check(state.books.balances[escrow] == 0);
    assay::check(state.books.balances[payer] == Wide{before[payer]} + before[escrow] - fee);
}

} // namespace aliquot::proofs
