// Fixed shares: every positive amount for conservation and bounds, and amounts below 2^16 for rounding.
#include "proofs/split_properties.hpp"

namespace aliquot::proofs {

ASSAY_PROOF(proof_full_conservation_single) { check_conservation<1>(any_amount_from(1), {10'000}); }
ASSAY_PROOF(proof_full_conservation_even) { check_conservation<2>(any_amount_from(1), {5000, 5000}); }
ASSAY_PROOF(proof_full_conservation_thirds) { check_conservation<3>(any_amount_from(1), {3333, 3333, 3334}); }
ASSAY_PROOF(proof_full_conservation_mixed) { check_conservation<3>(any_amount_from(1), {2000, 3000, 5000}); }
ASSAY_PROOF(proof_full_conservation_quarters) { check_conservation<4>(any_amount_from(1), {2500, 2500, 2500, 2500}); }

ASSAY_PROOF(proof_full_part_bounds_share_1) { check_part_bounds(any_amount_from(1), 1); }
ASSAY_PROOF(proof_full_part_bounds_share_3333) { check_part_bounds(any_amount_from(1), 3333); }
ASSAY_PROOF(proof_full_part_bounds_share_5000) { check_part_bounds(any_amount_from(1), 5000); }

ASSAY_PROOF(proof_floor_share_1) { check_part_is_floor(any_small_amount(), 1); }
ASSAY_PROOF(proof_floor_share_3333) { check_part_is_floor(any_small_amount(), 3333); }
ASSAY_PROOF(proof_floor_share_total) { check_part_is_floor(any_small_amount(), 10'000); }

} // namespace aliquot::proofs
