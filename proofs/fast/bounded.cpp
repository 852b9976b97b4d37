// Every share, with amounts below 2^16.
#include "proofs/payout_properties.hpp"
#include "proofs/split_properties.hpp"

namespace aliquot::proofs {

ASSAY_PROOF(proof_bounded_split_part_total) {
    const Amount amount = any_small_amount();
    const std::uint32_t share = any_share();
    check_part_is_floor(amount, share);
    check_part_bounds(amount, share);
}

ASSAY_PROOF(proof_bounded_conservation_n1) { check_conservation(any_small_amount(), any_valid_shares<1>()); }
ASSAY_PROOF(proof_bounded_conservation_n2) { check_conservation(any_small_amount(), any_valid_shares<2>()); }

ASSAY_PROOF(proof_bounded_payout_no_value_creation_n2) { check_payout_creates_no_value<2>(any_small_amount()); }

} // namespace aliquot::proofs
