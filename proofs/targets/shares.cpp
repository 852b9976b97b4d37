// Shares on 64-bit amounts. It names no 128-bit type, so it holds for every target.
#include "reference/shares.hpp"
#include "proofs/complete/each_count.hpp"

#include <aliquot/aliquot.hpp>
#include <assay/assay.hpp>

#include <array>

namespace aliquot::proofs {

using assay::any;
using assay::check;

template <std::size_t Count>
void split_is_exact() {
    const auto shares = any<std::array<std::uint32_t, Count>>();
    const auto plan = Plan::from_shares(shares);
    check(static_cast<bool>(plan) == reference::are_valid_shares(shares));
    assay::assume(reference::are_valid_shares(shares));
    const auto amount = any<std::int64_t>();
    const auto signed_as_amount = [amount](reference::Wide value) { return amount < 0 ? -value : value; };
    std::array<std::int64_t, Count> parts;
    check(plan->split(amount, parts) == Status::ok);
    for (std::size_t recipient = 0; recipient + 1 < Count; ++recipient) {
        check(reference::is_floor(signed_as_amount(parts[recipient]), signed_as_amount(amount), shares[recipient]),
              assay::may_be_unreachable);
    }
    check(reference::sum(parts) == amount);
}

// On the target's best path, which is NEON on AArch64: none, one and two vectors, each with and without a tail.
template <std::size_t Count>
void batch_equals_split() {
    constexpr std::size_t longest = 5;
    const auto shares = any<std::array<std::uint32_t, Count>>();
    assay::assume(reference::are_valid_shares(shares));
    const auto plan = Plan::from_shares(shares);
    for (std::size_t length = 0; length <= longest; ++length) {
        const std::span amounts(assay::any_array<std::int64_t>(length), length);
        const std::span rows(assay::any_array<std::int64_t>(Count * length), Count * length);
        check(plan->split_batch(amounts, rows) == Status::ok);
        for (std::size_t payment = 0; payment < length; ++payment) {
            std::array<std::int64_t, Count> parts;
            check(plan->split(amounts[payment], parts) == Status::ok);
            for (std::size_t recipient = 0; recipient < Count; ++recipient) {
                check(rows[recipient * length + payment] == parts[recipient]);
            }
        }
    }
#ifdef __aarch64__
    check(best_batch_path() == BatchPath::neon);
#endif
}

ALIQUOT_PROOFS_AT(proof_target_split_is_exact, split_is_exact, 01, 02, 03, 08)
ALIQUOT_PROOF_AT(proof_target_split_is_exact, split_is_exact, 32)
ALIQUOT_PROOFS_AT(proof_target_batch, batch_equals_split, 01, 02, 03, 08)
ALIQUOT_PROOF_AT(proof_target_batch, batch_equals_split, 32)

// A length that wraps around in size_t must not pass for the right one.
ASSAY_PROOF(proof_target_batch_length_cannot_wrap) {
    constexpr std::array<std::uint32_t, 32> shares = [] {
        std::array<std::uint32_t, 32> equal{};
        equal.fill(1);
        equal.back() = total_shares - 31;
        return equal;
    }();
    const auto length = any<std::size_t>();
    assay::assume(length > 1);
    const std::span amounts(assay::any_array<std::int64_t>(length), length);
    std::array<std::int64_t, 32> parts;
    check(Plan::from_shares(shares)->split_batch(amounts, parts) == Status::parts_wrong_size);
}

} // namespace aliquot::proofs
