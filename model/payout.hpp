// Who is owed how much, and the payout of one amount through the kernel.
#pragma once

#include <aliquot/aliquot.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace aliquot::model {

inline constexpr std::size_t account_count = 8;
inline constexpr std::size_t split_count = 4;
inline constexpr std::size_t holder_count = account_count + split_count;

// An account, or the escrow in which a split collects its money.
struct Holder {
    enum class Kind : std::uint8_t { account, escrow };

    Kind kind;
    std::uint8_t index;

    [[nodiscard]] constexpr bool is_escrow() const noexcept { return kind == Kind::escrow; }

    [[nodiscard]] constexpr bool exists() const noexcept {
        return (kind == Kind::account && index < account_count) || (is_escrow() && index < split_count);
    }

    // The place in Balances of a holder that exists.
    [[nodiscard]] constexpr std::size_t slot() const noexcept {
        return kind == Kind::account ? index : account_count + index;
    }

    constexpr bool operator==(const Holder&) const = default;
};

constexpr Holder account(std::uint8_t index) noexcept { return {Holder::Kind::account, index}; }
constexpr Holder escrow(std::uint8_t split) noexcept { return {Holder::Kind::escrow, split}; }

// The accounts, then the escrows.
using Balances = std::array<Amount, holder_count>;

// A step that is not `done` changes nothing.
enum class [[nodiscard]] Outcome : std::uint8_t {
    done,
    unknown_split,
    split_already_open,
    unknown_holder,
    amount_negative,
    insufficient_funds,
    wrong_recipient_count,
    invalid_shares,
    fee_out_of_range,
    too_deep,
    escrow_not_empty,
    split_in_use,
};

// No balance is negative, and their total fits an Amount. A payout keeps the total, so no credit overflows.
[[nodiscard]] constexpr bool are_sound(const Balances& balances) noexcept {
    Amount room = std::numeric_limits<Amount>::max();
    for (const Amount balance : balances) {
        if (balance < 0 || balance > room) {
            return false;
        }
        room -= balance;
    }
    return true;
}

constexpr Outcome check_funds(const Balances& balances, Holder payer, Amount amount) noexcept {
    if (!payer.exists()) {
        return Outcome::unknown_holder;
    }
    if (amount < 0) {
        return Outcome::amount_negative;
    }
    return amount > balances[payer.slot()] ? Outcome::insufficient_funds : Outcome::done;
}

namespace detail {

constexpr bool all_exist(std::span<const Holder> holders) noexcept {
    for (const Holder holder : holders) {
        if (!holder.exists()) {
            return false;
        }
    }
    return true;
}

constexpr void add_to(Balances& balances, Holder holder, Amount change) noexcept { balances[holder.slot()] += change; }

constexpr void move_parts(Balances& balances, Holder payer, Amount amount, std::span<const Holder> recipients,
                          std::span<const Amount> parts) noexcept {
    add_to(balances, payer, -amount);
    for (std::size_t recipient = 0; recipient < recipients.size(); ++recipient) {
        add_to(balances, recipients[recipient], parts[recipient]);
    }
}

} // namespace detail

// Moves the amount from the payer to the recipients, one for each part of the plan. A recipient may be listed twice,
// and may be the payer. The balances are sound.
constexpr Outcome pay_out(Balances& balances, Holder payer, Amount amount, const Plan& plan,
                          std::span<const Holder> recipients) noexcept {
    if (!detail::all_exist(recipients)) {
        return Outcome::unknown_holder;
    }
    if (const Outcome outcome = check_funds(balances, payer, amount); outcome != Outcome::done) {
        return outcome;
    }
    std::array<Amount, max_recipients> parts{};
    if (recipients.size() > parts.size() ||
        plan.split(amount, std::span(parts).first(recipients.size())) != Status::ok) {
        return Outcome::wrong_recipient_count;
    }
    detail::move_parts(balances, payer, amount, recipients, parts);
    return Outcome::done;
}

} // namespace aliquot::model
