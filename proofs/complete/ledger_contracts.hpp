// The contracts of the functions that the ledger's transitions are made of. Each rests on those above it.
#pragma once

#include "proofs/complete/ledger_invariant.hpp"

#include <assay/contracts.hpp>

// NOLINTBEGIN(readability-identifier-naming): a contract is a type, but is named as its result is.
namespace aliquot::proofs {

ASSAY_CONTRACT(contract_ledger_validate_split, &model::detail::validate_split, const Split& split) {
    call.ensures((call() == Outcome::done) == is_valid(split));
}

// This one runs the kernel.
ASSAY_CONTRACT(contract_ledger_parts_of, &model::detail::parts_of, const Split& split, Amount amount) {
    call.expects(is_valid(split) && amount >= 0);
    const model::Parts parts = call();
    call.ensures(reference::sum(parts) == amount);
    for (std::size_t entry = 0; entry < parts.size(); ++entry) {
        call.ensures(parts[entry] >= 0);
        call.ensures(entry < split.size || parts[entry] == 0);
    }
}

// The sums follow from the last clause, but a caller would have to try each holder to see that.
ASSAY_CONTRACT(contract_ledger_add_to, &model::detail::add_to, Balances& balances, Holder holder, Amount change) {
    call.expects(holder.exists() && has_none_negative(balances));
    call.expects(Wide{balances[holder.slot()]} + change >= 0);
    call.expects(reference::sum(balances) + change <= std::numeric_limits<Amount>::max());
    call.writes(balances);
    const Balances before = balances;
    call();
    call.ensures(has_none_negative(balances));
    call.ensures(reference::sum(balances) == reference::sum(before) + change);
    call.ensures(sum_of_escrows(balances) == sum_of_escrows(before) + (holder.is_escrow() ? change : 0));
    for (std::size_t slot = 0; slot < balances.size(); ++slot) {
        call.ensures(balances[slot] == Wide{before[slot]} + (slot == holder.slot() ? change : 0));
    }
}

// But for the payer's paying the amount, nobody loses, and only those whom the split names gain.
inline bool is_payment(const Balances& before, const Balances& after, Holder payer, Amount amount, const Split& split) {
    bool holds = true;
    for (std::size_t slot = 0; slot < before.size(); ++slot) {
        const Wide gain = Wide{after[slot]} - before[slot] + (slot == payer.slot() ? amount : 0);
        holds &= gain >= 0 && (gain <= 0 || names(split, holder_at(slot)));
    }
    return holds;
}

ASSAY_CONTRACT(contract_ledger_pay_through, &model::detail::pay_through, Books& books, Holder payer, Amount amount,
               const Split& split) {
    assay::use<contract_ledger_parts_of, contract_ledger_add_to>();
    call.expects(are_balanced(books) && is_valid(split) && payer.exists());
    call.expects(0 <= amount && amount <= books.balances[payer.slot()]);
    call.writes(books.balances);
    call.writes(books.custody);
    const Books before = books;
    call();
    call.ensures(total_of(books) == total_of(before));
    call.ensures(are_balanced(books));
    call.ensures(is_payment(before.balances, books.balances, payer, amount, split));
}

inline bool has_no_account_lost(const Balances& before, const Balances& after) {
    bool holds = true;
    for (std::size_t slot = 0; slot < model::account_count; ++slot) {
        holds &= after[slot] >= before[slot];
    }
    return holds;
}

// By induction, so for every depth, and however the splits name each other.
ASSAY_CONTRACT(contract_ledger_pay_down, &model::detail::pay_down, Books& books, const Splits& splits, SplitId id,
               unsigned depth) {
    assay::use<contract_ledger_pay_through>();
    call.expects(are_balanced(books) && are_valid(splits) && has_no_stranded_money(books, splits));
    call.expects(id < model::split_count && splits[id].is_open());
    call.decreases(depth);
    call.writes(books.balances);
    call.writes(books.custody);
    const Books before = books;
    call();
    call.ensures(total_of(books) == total_of(before));
    call.ensures(are_balanced(books));
    call.ensures(has_no_stranded_money(books, splits));
    call.ensures(has_no_account_lost(before.balances, books.balances));
}

} // namespace aliquot::proofs
// NOLINTEND(readability-identifier-naming)
