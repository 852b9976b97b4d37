// Plan::split, for every amount and every valid vector of shares.
#include "proofs/complete/each_count.hpp"
#include "proofs/split_properties.hpp"

#include <limits>

namespace aliquot::proofs {

// Each part but the last is its floor, and the last is its floor plus dust below the count.
// `Sign` turns the amount and the parts into magnitudes.
template <int Sign, std::size_t Count>
void check_rounding(Amount amount, const Shares<Count>& shares, const std::array<Amount, Count>& parts) {
    constexpr reference::Wide sign = Sign;
    if constexpr (Count > 1) {
        for (std::size_t recipient = 0; recipient + 1 < Count; ++recipient) {
            assay::check(reference::is_floor(sign * parts[recipient], sign * amount, shares[recipient]));
        }
    }
    assay::check(reference::is_floor_plus_dust(sign * parts.back(), sign * amount, shares.back(), Count));
}

template <std::size_t Count>
void conserves_every_amount() {
    check_conservation(assay::any<Amount>(), any_valid_shares<Count>());
}

template <std::size_t Count>
void rounds_down() {
    const Amount amount = any_amount_from(0);
    const auto shares = any_valid_shares<Count>();
    check_rounding<1>(amount, shares, checked_split<Count>(checked_plan(shares), amount));
}

template <std::size_t Count>
void negates_the_parts_of_the_magnitude() {
    const Amount amount = any_negative_amount();
    const auto shares = any_valid_shares<Count>();
    const Plan plan = checked_plan(shares);
    const auto parts = checked_split<Count>(plan, amount);
    // The least amount's magnitude is no Amount, so only the reference can speak for it.
    check_rounding<-1>(amount, shares, parts);
    if (amount != std::numeric_limits<Amount>::min()) {
        const auto of_magnitude = checked_split<Count>(plan, -amount);
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(parts[recipient] == -of_magnitude[recipient]);
        }
    }
}

template <std::size_t Count>
void agrees_in_64_bits() {
    const auto amount = assay::any<std::int64_t>();
    const Plan plan = checked_plan(any_valid_shares<Count>());
    const auto narrow = checked_split<Count>(plan, amount);
    const auto wide = checked_split<Count>(plan, Amount{amount});
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        assay::check(narrow[recipient] == wide[recipient]);
    }
}

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_conservation, conserves_every_amount)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_rounding, rounds_down)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_negation, negates_the_parts_of_the_magnitude)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_64_bits, agrees_in_64_bits)

} // namespace aliquot::proofs
