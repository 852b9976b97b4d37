// A ledger of accounts, escrows and nested splits, as a state machine. docs/ledger.md gives its invariant.
#pragma once

#include "model/payout.hpp"

#include <aliquot/aliquot.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace aliquot::model {

inline constexpr std::size_t most_recipients = 4;
// The most levels that a cascade goes below its first split.
inline constexpr unsigned depth_limit = 3;

using AccountId = std::uint8_t;
using SplitId = std::uint8_t;

// Who gets which share. Only the first `size` entries count, and a split with none is closed.
struct Split {
    std::size_t size;
    std::array<std::uint32_t, most_recipients> shares;
    std::array<Holder, most_recipients> recipients;

    [[nodiscard]] constexpr bool is_open() const noexcept { return size != 0; }
    // The size, or the most that there is room for.
    [[nodiscard]] constexpr std::size_t count() const noexcept {
        return size < most_recipients ? size : most_recipients;
    }

    [[nodiscard]] constexpr bool names(Holder holder) const noexcept {
        for (std::size_t entry = 0; entry < count(); ++entry) {
            if (recipients[entry] == holder) {
                return true;
            }
        }
        return false;
    }

    bool operator==(const Split&) const = default;
};

using Parts = std::array<Amount, most_recipients>;
using Splits = std::array<Split, split_count>;

struct Books {
    Balances balances;
    // The token knows no escrows: it holds all their money in this one account.
    Amount custody;
    // What the token has kept of deposits.
    Amount fees;

    bool operator==(const Books&) const = default;
};

struct Ledger {
    Books books;
    Splits splits;

    bool operator==(const Ledger&) const = default;
};

namespace detail {

constexpr bool is_open(const Splits& splits, SplitId id) noexcept { return id < split_count && splits[id].is_open(); }

constexpr Outcome validate_split(const Split& split) noexcept {
    if (split.size == 0 || split.size > most_recipients) {
        return Outcome::wrong_recipient_count;
    }
    if (validate_shares(std::span(split.shares).first(split.size)) != Status::ok) {
        return Outcome::invalid_shares;
    }
    return all_exist(std::span(split.recipients).first(split.size)) ? Outcome::done : Outcome::unknown_holder;
}

// A split may name itself, and any open one.
constexpr Outcome store_split(Splits& splits, SplitId id, const Split& split) noexcept {
    if (const Outcome outcome = validate_split(split); outcome != Outcome::done) {
        return outcome;
    }
    for (SplitId other = 0; other < split_count; ++other) {
        if (other != id && !splits[other].is_open() && split.names(escrow(other))) {
            return Outcome::unknown_holder;
        }
    }
    splits[id] = split;
    return Outcome::done;
}

// The split is valid. Entries that it does not use get nothing.
constexpr Parts parts_of(const Split& split, Amount amount) noexcept {
    Parts parts{};
    const auto plan = Plan::from_shares(std::span(split.shares).first(split.size));
    if (plan->split(amount, std::span(parts).first(split.size)) != Status::ok) {
        __builtin_trap();
    }
    return parts;
}

// The split is valid, and the payer has the amount. Money from an escrow leaves custody, and money for one enters it.
constexpr void pay_through(Books& books, Holder payer, Amount amount, const Split& split) noexcept {
    const Parts parts = parts_of(split, amount);
    move_parts(books.balances, payer, amount, std::span(split.recipients).first(split.count()), parts);
    books.custody -= payer.is_escrow() ? amount : 0;
    for (std::size_t entry = 0; entry < split.count(); ++entry) {
        books.custody += split.recipients[entry].is_escrow() ? parts[entry] : 0;
    }
}

constexpr void pay_out_escrow(Books& books, SplitId id, const Split& split) noexcept {
    pay_through(books, escrow(id), books.balances[escrow(id).slot()], split);
}

// Pays out an open split's escrow, and then those of the splits that it names, to `depth` levels below it.
constexpr void pay_down(Books& books, const Splits& splits, SplitId id, unsigned depth) noexcept {
    const Split& split = splits[id];
    pay_out_escrow(books, id, split);
    if (depth == 0) {
        return;
    }
    for (std::size_t entry = 0; entry < split.count(); ++entry) {
        if (const Holder recipient = split.recipients[entry]; recipient.is_escrow()) {
            pay_down(books, splits, recipient.index, depth - 1);
        }
    }
}

// The token's side of a deposit.
constexpr void transfer_to_custody(Books& books, AccountId payer, Amount amount, Amount fee) noexcept {
    books.balances[account(payer).slot()] -= amount;
    books.fees += fee;
    books.custody += amount - fee;
}

} // namespace detail

// The only way for money to enter. Empty if a balance is negative, or their total does not fit an Amount.
[[nodiscard]] constexpr std::optional<Ledger> open_ledger(const std::array<Amount, account_count>& accounts) noexcept {
    Ledger ledger{};
    for (std::size_t slot = 0; slot < account_count; ++slot) {
        ledger.books.balances[slot] = accounts[slot];
    }
    return are_sound(ledger.books.balances) ? std::optional(ledger) : std::nullopt;
}

constexpr Outcome create_split(Ledger& ledger, SplitId id, Split split) noexcept {
    if (id >= split_count) {
        return Outcome::unknown_split;
    }
    return ledger.splits[id].is_open() ? Outcome::split_already_open : detail::store_split(ledger.splits, id, split);
}

// What is in the escrow stays there, and will go to the new recipients.
constexpr Outcome change_recipients(Ledger& ledger, SplitId id, Split split) noexcept {
    return detail::is_open(ledger.splits, id) ? detail::store_split(ledger.splits, id, split) : Outcome::unknown_split;
}

// Pays the recipients at once. A recipient that is a split gets its part in its escrow.
constexpr Outcome pay(Ledger& ledger, AccountId payer, SplitId id, Amount amount) noexcept {
    if (!detail::is_open(ledger.splits, id)) {
        return Outcome::unknown_split;
    }
    if (const Outcome outcome = check_funds(ledger.books.balances, account(payer), amount); outcome != Outcome::done) {
        return outcome;
    }
    detail::pay_through(ledger.books, account(payer), amount, ledger.splits[id]);
    return Outcome::done;
}

// The token keeps `fee` of the amount, so the escrow is credited with what custody is seen to gain.
constexpr Outcome deposit(Ledger& ledger, AccountId payer, SplitId id, Amount amount, Amount fee) noexcept {
    if (!detail::is_open(ledger.splits, id)) {
        return Outcome::unknown_split;
    }
    Books& books = ledger.books;
    if (const Outcome outcome = check_funds(books.balances, account(payer), amount); outcome != Outcome::done) {
        return outcome;
    }
    if (fee < 0 || fee > amount) {
        return Outcome::fee_out_of_range;
    }
    const Amount held_before = books.custody;
    detail::transfer_to_custody(books, payer, amount, fee);
    books.balances[escrow(id).slot()] += books.custody - held_before;
    return Outcome::done;
}

// Pays the split's whole escrow to its recipients.
constexpr Outcome distribute(Ledger& ledger, SplitId id) noexcept {
    if (!detail::is_open(ledger.splits, id)) {
        return Outcome::unknown_split;
    }
    detail::pay_out_escrow(ledger.books, id, ledger.splits[id]);
    return Outcome::done;
}

// Distributes the split's escrow, then cascades into each recipient that is a split, in order, with one level less.
// What is still going round a cycle at the last level stays in its escrow.
constexpr Outcome cascade(Ledger& ledger, SplitId id, unsigned depth) noexcept {
    if (!detail::is_open(ledger.splits, id)) {
        return Outcome::unknown_split;
    }
    if (depth > depth_limit) {
        return Outcome::too_deep;
    }
    detail::pay_down(ledger.books, ledger.splits, id, depth);
    return Outcome::done;
}

// Refused while the split holds money, or another names it, so that no money is ever left without a way out.
constexpr Outcome close_split(Ledger& ledger, SplitId id) noexcept {
    if (!detail::is_open(ledger.splits, id)) {
        return Outcome::unknown_split;
    }
    if (ledger.books.balances[escrow(id).slot()] != 0) {
        return Outcome::escrow_not_empty;
    }
    for (SplitId other = 0; other < split_count; ++other) {
        if (other != id && ledger.splits[other].names(escrow(id))) {
            return Outcome::split_in_use;
        }
    }
    ledger.splits[id] = {};
    return Outcome::done;
}

} // namespace aliquot::model
