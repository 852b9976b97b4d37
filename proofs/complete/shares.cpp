// validate_shares and Plan::from_shares accept exactly the valid vectors.
#include "proofs/complete/each_count.hpp"
#include "proofs/inputs.hpp"

namespace aliquot::proofs {

// The reference sums in 256 bits, so a sum that wraps to 10'000 in 32 bits is not valid.
template <std::size_t Count>
void accepts_exactly_the_valid() {
    const auto shares = assay::any<Shares<Count>>();
    const Status status = validate_shares(shares);
    assay::check((status == Status::ok) == reference::are_valid_shares(shares));
    assay::check(Plan::from_shares(shares).status() == status);
}

ALIQUOT_PROOF_AT(proof_complete_validation, accepts_exactly_the_valid, 00)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_validation, accepts_exactly_the_valid)
ALIQUOT_PROOF_AT(proof_complete_validation, accepts_exactly_the_valid, 33)

} // namespace aliquot::proofs
