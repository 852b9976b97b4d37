// A small ledger that pays splits out through the kernel.
#pragma once

#include <aliquot/aliquot.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace aliquot::model {

inline constexpr std::size_t account_count = 8;
inline constexpr std::size_t escrow_count = 4;
inline constexpr std::size_t holder_count = account_count + escrow_count;

// An account, or the escrow in which another split collects its money.
struct Holder {
    enum class Kind : std::uint8_t { account, escrow };

    Kind kind;
    std::uint8_t index;

    [[nodiscard]] constexpr bool exists() const noexcept {
        return (kind == Kind::account && index < account_count) || (kind == Kind::escrow && index < escrow_count);
    }

    // The place in Balances of a holder that exists.
    [[nodiscard]] constexpr std::size_t slot() const noexcept {
        return kind == Kind::account ? index : account_count + index;
    }
};

// The accounts, then the escrows.
using Balances = std::array<Amount, holder_count>;

enum class [[nodiscard]] Payout : std::uint8_t {
    paid,
    unknown_holder,
    amount_negative,
    insufficient_funds,
    wrong_recipient_count,
};

// Invariant: no balance is negative, and their total fits an Amount. A payout keeps the total, so no credit overflows.
class Ledger {
public:
    // The only way for money to enter. Empty if the balances break the invariant.
    [[nodiscard]] static constexpr std::optional<Ledger> open(const Balances& balances) noexcept {
        Amount room = std::numeric_limits<Amount>::max();
        for (const Amount balance : balances) {
            if (balance < 0 || balance > room) {
                return std::nullopt;
            }
            room -= balance;
        }
        return Ledger(balances);
    }

    [[nodiscard]] constexpr const Balances& balances() const noexcept { return balances_; }

    // Moves the amount from the payer to the recipients, one for each share of the plan. A recipient may be listed
    // twice, and may be the payer. Otherwise changes nothing, and gives the first reason in Payout that applies.
    constexpr Payout pay_out(Holder payer, Amount amount, const Plan& plan,
                             std::span<const Holder> recipients) noexcept {
        if (!payer.exists() || !all_exist(recipients)) {
            return Payout::unknown_holder;
        }
        if (amount < 0) {
            return Payout::amount_negative;
        }
        if (amount > balances_[payer.slot()]) {
            return Payout::insufficient_funds;
        }
        std::array<Amount, max_recipients> parts{};
        if (recipients.size() > parts.size() ||
            plan.split(amount, std::span(parts).first(recipients.size())) != Status::ok) {
            return Payout::wrong_recipient_count;
        }
        balances_[payer.slot()] -= amount;
        for (std::size_t recipient = 0; recipient < recipients.size(); ++recipient) {
            balances_[recipients[recipient].slot()] += parts[recipient];
        }
        return Payout::paid;
    }

private:
    constexpr explicit Ledger(const Balances& balances) noexcept : balances_(balances) {}

    static constexpr bool all_exist(std::span<const Holder> holders) noexcept {
        for (const Holder holder : holders) {
            if (!holder.exists()) {
                return false;
            }
        }
        return true;
    }

    Balances balances_;
};

} // namespace aliquot::model
