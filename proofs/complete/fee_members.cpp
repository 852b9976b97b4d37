// A member of a fee that is left out has no effect, and none cuts its value down.
#include <aliquot/fee.hpp>
#include <assay/assay.hpp>

namespace aliquot::proofs {

ASSAY_PROOF(proof_complete_fee_defaults) {
    const auto amount = assay::any<Amount>();
    assay::assume(amount >= 0);
    assay::check(*fee_on(amount, Fee<Amount>{}) == 0);
    assay::check(*fee_on(amount, Fee<Amount>{.basis_points = total_shares}) == amount);
}

ASSAY_PROOF(proof_complete_fee_keeps_its_rate) {
    const auto rate = assay::any<std::uint32_t>();
    assay::check((validate_fee(Fee<Amount>{.basis_points = rate}) == Status::ok) == (rate <= 10'000));
}

} // namespace aliquot::proofs
