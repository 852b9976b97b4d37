// A Result traps exactly when it is misused. A trap would fail the proof, so here it is counted in its place.
#include <assay/assay.hpp>

namespace aliquot::proofs {
int traps = 0;
}

#define __builtin_trap() (++aliquot::proofs::traps) // NOLINT(readability-identifier-naming): the compiler's name.
#include <aliquot/result.hpp>

namespace aliquot::proofs {

ASSAY_PROOF(proof_complete_result_gives_its_value) {
    const auto value = assay::any<int>();
    const Result<int> result = value;
    assay::check(result && result.status() == Status::ok && *result == value && *Result<int>(value) == value);
    assay::check(traps == 0);
}

ASSAY_PROOF(proof_complete_result_traps_without_a_value) {
    const auto status = assay::any<Status>();
    const Result<int> result = status;
    assay::check(traps == (status == Status::ok ? 1 : 0));
    assay::assume(status != Status::ok);
    assay::check(!result && result.status() == status);
    static_cast<void>(&*result);
    static_cast<void>(result.operator->());
    assay::check(traps == 2);
}

} // namespace aliquot::proofs
