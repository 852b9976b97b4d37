// A fee follows its definition, and is never more than the amount.
#include "proofs/fees.hpp"
#include "proofs/weights.hpp"
#include "reference/fees.hpp"

namespace aliquot::proofs {

template <class Part>
void fee_follows_definition() {
    const auto amount = assay::any<Part>();
    const auto fee = any_valid_fee<Part>();
    const Natural expected = reference::fee(
        magnitude(amount), {Natural(fee.fixed), fee.basis_points, Natural(fee.minimum), Natural(fee.cap)});
    assay::check(Natural(*fee_on(amount, fee)) == with_sign_of(amount, expected));
}

ASSAY_PROOF(proof_complete_fee_exact) { fee_follows_definition<Amount>(); }
ASSAY_PROOF(proof_complete_fee_64_bits) { fee_follows_definition<std::int64_t>(); }

ASSAY_PROOF(proof_complete_fee_within_amount) {
    const auto amount = assay::any<Amount>();
    assay::check(is_slice(*fee_on(amount, any_valid_fee<Amount>()), amount));
}

ASSAY_PROOF(proof_complete_fee_refusals) {
    const Fee<std::int64_t> fee{assay::any<std::int64_t>(), assay::any<std::uint32_t>(), assay::any<std::int64_t>(),
                                assay::any<std::int64_t>()};
    const auto amount = assay::any<std::uint64_t>();
    const Status expected = fee.fixed < 0 || fee.minimum < 0 || fee.cap < 0 ? Status::fee_negative
                            : !is_valid(fee)                                ? Status::fee_rate_too_large
                            : amount >> 63 != 0                             ? Status::amount_out_of_range
                                                                            : Status::ok;
    assay::check(fee_on(amount, fee).status() == expected);
}

} // namespace aliquot::proofs
