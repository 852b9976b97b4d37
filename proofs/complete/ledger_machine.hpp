// The ledger as a machine. Each transition keeps the invariant, and says when it is done and what it then changes.
#pragma once

#include "proofs/complete/ledger_contracts.hpp"
#include "proofs/complete/ledger_equality.hpp"

#include <assay/machines.hpp>

#include <algorithm>

namespace aliquot::proofs {

inline bool is_open(const Ledger& ledger, SplitId id) { return id < model::split_count && ledger.splits[id].is_open(); }

inline bool can_pay(const Ledger& ledger, AccountId payer, Amount amount) {
    return payer < model::account_count && 0 <= amount && amount <= ledger.books.balances[payer];
}

inline bool can_store(const Ledger& ledger, SplitId id, const Split& split) {
    bool holds = is_valid(split);
    for (SplitId other = 0; other < model::split_count; ++other) {
        holds &= other == id || is_open(ledger, other) || !names(split, model::escrow(other));
    }
    return holds;
}

inline bool differ_only_in_split(const Ledger& before, const Ledger& after, SplitId id, const Split& split) {
    bool holds = same(after.books, before.books);
    for (SplitId each = 0; each < model::split_count; ++each) {
        holds &= each == id ? same(after.splits[each], split) : same(after.splits[each], before.splits[each]);
    }
    return holds;
}

inline bool differ_only_in_holdings(const Ledger& before, const Ledger& after) {
    return same(after.splits, before.splits) && after.books.fees == before.books.fees;
}

// What every transition promises. Makes the call, and gives whether the step was done.
bool call_step(auto& call, const Ledger& ledger, const Ledger& before, bool is_allowed) {
    const bool is_done = call() == Outcome::done;
    call.ensures(is_done == is_allowed);
    call.ensures(is_done || same(ledger, before));
    call.ensures(total_of(ledger.books) == total_of(before.books));
    return is_done;
}

// NOLINTNEXTLINE(readability-identifier-naming): its name starts those of its proofs.
ASSAY_MACHINE(ledger, Ledger, &is_sound);

ASSAY_INITIAL_WITH(ledger, open, &model::open_ledger, const std::array<Amount, model::account_count>& accounts) {
    Ledger expected{};
    std::ranges::copy(accounts, expected.books.balances.begin());
    const std::optional<Ledger>& opened = call();
    call.ensures(opened ? same(*opened, expected) : !are_balanced(expected.books));
}

ASSAY_TRANSITION_WITH(ledger, create_split, &model::create_split, Ledger& state, SplitId id, Split split) {
    assay::use<contract_ledger_validate_split>();
    const Ledger before = state;
    if (call_step(call, state, before, id < model::split_count && !is_open(state, id) && can_store(state, id, split))) {
        call.ensures(differ_only_in_split(before, state, id, split));
    }
}

ASSAY_TRANSITION_WITH(ledger, change_recipients, &model::change_recipients, Ledger& state, SplitId id, Split split) {
    assay::use<contract_ledger_validate_split>();
    const Ledger before = state;
    if (call_step(call, state, before, is_open(state, id) && can_store(state, id, split))) {
        call.ensures(differ_only_in_split(before, state, id, split));
    }
}

ASSAY_TRANSITION_WITH(ledger, pay, &model::pay, Ledger& state, AccountId payer, SplitId id, Amount amount) {
    assay::use<contract_ledger_pay_through>();
    const Ledger before = state;
    if (call_step(call, state, before, is_open(state, id) && can_pay(state, payer, amount))) {
        call.ensures(differ_only_in_holdings(before, state));
        call.ensures(
            is_payment(before.books.balances, state.books.balances, model::account(payer), amount, before.splits[id]));
    }
}

ASSAY_TRANSITION_WITH(ledger, deposit, &model::deposit, Ledger& state, AccountId payer, SplitId id, Amount amount,
                      Amount fee) {
    const Ledger before = state;
    if (call_step(call, state, before,
                  is_open(state, id) && can_pay(state, payer, amount) && 0 <= fee && fee <= amount)) {
        call.ensures(same(state.splits, before.splits) && state.books.fees == Wide{before.books.fees} + fee);
        for (std::size_t slot = 0; slot < model::holder_count; ++slot) {
            const Amount change = slot == payer ? -amount : slot == model::escrow(id).slot() ? amount - fee : 0;
            call.ensures(state.books.balances[slot] == Wide{before.books.balances[slot]} + change);
        }
    }
}

ASSAY_TRANSITION_WITH(ledger, distribute, &model::distribute, Ledger& state, SplitId id) {
    assay::use<contract_ledger_pay_through>();
    const Ledger before = state;
    if (call_step(call, state, before, is_open(state, id))) {
        const Holder payer = model::escrow(id);
        const Amount held = before.books.balances[payer.slot()];
        call.ensures(differ_only_in_holdings(before, state));
        call.ensures(is_payment(before.books.balances, state.books.balances, payer, held, before.splits[id]));
    }
}

ASSAY_TRANSITION_WITH(ledger, cascade, &model::cascade, Ledger& state, SplitId id, unsigned depth) {
    assay::use<contract_ledger_pay_down>();
    const Ledger before = state;
    if (call_step(call, state, before, is_open(state, id) && depth <= 3)) {
        call.ensures(differ_only_in_holdings(before, state));
        call.ensures(has_no_account_lost(before.books.balances, state.books.balances));
    }
}

ASSAY_TRANSITION_WITH(ledger, close_split, &model::close_split, Ledger& state, SplitId id) {
    const Ledger before = state;
    bool is_idle = is_open(state, id) && state.books.balances[model::escrow(id).slot()] == 0;
    for (SplitId other = 0; other < model::split_count; ++other) {
        is_idle &= other == id || !names(state.splits[other], model::escrow(id));
    }
    if (call_step(call, state, before, is_idle)) {
        call.ensures(differ_only_in_split(before, state, id, {}));
    }
}

} // namespace aliquot::proofs
