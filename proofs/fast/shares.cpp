// What the kernel accepts and refuses.
#include "proofs/inputs.hpp"

namespace aliquot::proofs {

template <std::size_t Count>
void check_accepted_shares_are_valid() {
    const auto shares = assay::any<Shares<Count>>();
    if (validate_shares(shares) == Status::ok) {
        assay::check(reference::are_valid_shares(shares));
    }
}

ASSAY_PROOF(proof_shares_sound_n2) { check_accepted_shares_are_valid<2>(); }
ASSAY_PROOF(proof_shares_sound_n3) { check_accepted_shares_are_valid<3>(); }
ASSAY_PROOF(proof_shares_sound_n4) { check_accepted_shares_are_valid<4>(); }

ASSAY_PROOF(proof_shares_rejects_bad_lengths) {
    assay::check(validate_shares({}) == Status::no_shares);
    assay::check(validate_shares(assay::any<Shares<33>>()) == Status::too_many_shares);
}

ASSAY_PROOF(proof_shares_split_part_rejects_out_of_domain) {
    const auto amount = assay::any<Amount>();
    const auto share = assay::any<std::uint32_t>();
    const Status status = split_part(amount, share).status();
    if (amount < 0) {
        assay::check(status == Status::amount_negative);
    } else if (share > reference::whole) {
        assay::check(status == Status::share_out_of_range);
    }
}

} // namespace aliquot::proofs
