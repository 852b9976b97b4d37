// What is true of the ledger after any history. Sums are in 256 bits, and nothing here uses the kernel.
#pragma once

#include "model/ledger.hpp"
#include "reference/shares.hpp"

#include <assay/assay.hpp>

#include <limits>

namespace aliquot::proofs {

using model::AccountId, model::Balances, model::Books, model::Holder, model::Ledger, model::Outcome, model::Split,
    model::SplitId, model::Splits;
using reference::Wide;

inline Wide total_of(const Books& books) { return reference::sum(books.balances) + books.fees; }

inline Wide sum_of_escrows(const Balances& balances) {
    return reference::sum(std::span(balances).last<model::split_count>());
}

inline bool has_none_negative(const Balances& balances) {
    bool holds = true;
    for (const Amount balance : balances) {
        holds &= balance >= 0;
    }
    return holds;
}

inline bool are_balanced(const Books& books) {
    return has_none_negative(books.balances) && books.fees >= 0 &&
           total_of(books) <= std::numeric_limits<Amount>::max() && books.custody == sum_of_escrows(books.balances);
}

inline bool is_valid(const Split& split) {
    bool holds = split.size <= model::most_recipients;
    Wide sum = 0;
    for (std::size_t entry = 0; entry < model::most_recipients; ++entry) {
        const bool is_used = entry < split.size;
        const bool is_payable = split.shares[entry] != 0 && split.recipients[entry].exists();
        holds &= !is_used || is_payable;
        sum += split.shares[entry];
        holds &= entry + 1 != split.size || sum == reference::whole;
    }
    return holds && split.is_open();
}

// Said again here, so that a fault in Split::names cannot excuse itself.
inline bool names(const Split& split, Holder holder) {
    bool is_named = false;
    for (std::size_t entry = 0; entry < model::most_recipients; ++entry) {
        const bool is_here = split.recipients[entry] == holder;
        is_named |= entry < split.size && is_here;
    }
    return is_named;
}

// Each open split is valid, and none names a closed one.
inline bool are_valid(const Splits& splits) {
    bool holds = true;
    for (const Split& split : splits) {
        holds &= !split.is_open() || is_valid(split);
        for (SplitId id = 0; id < model::split_count; ++id) {
            holds &= splits[id].is_open() || !names(split, model::escrow(id));
        }
    }
    return holds;
}

inline bool has_no_stranded_money(const Books& books, const Splits& splits) {
    bool holds = true;
    for (SplitId id = 0; id < model::split_count; ++id) {
        holds &= splits[id].is_open() || books.balances[model::escrow(id).slot()] == 0;
    }
    return holds;
}

inline bool is_sound(const Ledger& ledger) {
    return are_balanced(ledger.books) && are_valid(ledger.splits) && has_no_stranded_money(ledger.books, ledger.splits);
}

inline Ledger any_sound_ledger() {
    const auto state = assay::any<Ledger>();
    assay::assume(is_sound(state));
    return state;
}

// For what is said of every holder.
inline Holder holder_at(std::size_t slot) {
    return slot < model::account_count ? model::account(AccountId(slot))
                                       : model::escrow(SplitId(slot - model::account_count));
}

} // namespace aliquot::proofs
