// split_part, on its whole domain.
#include "proofs/split_properties.hpp"

namespace aliquot::proofs {

ASSAY_PROOF(proof_complete_part_exact) {
    const Amount amount = any_amount_from(0);
    const std::uint32_t share = any_share();
    check_part_is_floor(amount, share);
    check_part_bounds(amount, share);
}

ASSAY_PROOF(proof_complete_part_monotone_in_amount) {
    const Amount smaller = any_amount_from(0);
    const Amount larger = any_amount_from(smaller);
    const std::uint32_t share = any_share();
    assay::check(checked_part(smaller, share) <= checked_part(larger, share));
}

ASSAY_PROOF(proof_complete_part_monotone_in_share) {
    const Amount amount = any_amount_from(0);
    const std::uint32_t smaller = any_share();
    const std::uint32_t larger = any_share();
    assay::assume(smaller <= larger);
    assay::check(checked_part(amount, smaller) <= checked_part(amount, larger));
}

// Arguments of wider types are accepted for their value, never for their low bits.
ASSAY_PROOF(proof_complete_part_never_narrows) {
    const auto amount = assay::any<unsigned __int128>();
    const auto share = assay::any<std::int64_t>();
    const bool in_domain = amount >> 127 == 0 && 0 <= share && share <= reference::whole;
    assay::check((split_part(amount, share).status() == Status::ok) == in_domain);
}

} // namespace aliquot::proofs
