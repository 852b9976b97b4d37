// The ledger's machine, and proofs of several steps through its transitions' contracts.
#include "proofs/complete/ledger_recovery.hpp"

namespace aliquot::proofs {

template <class... Step>
void check_steps_keep_the_total() {
    assay::use<Step...>();
    Ledger state = any_sound_ledger();
    const Wide total = total_of(state.books);
    (assay::take<Step>(state), ...);
    assay::check(total_of(state.books) == total);
}

ASSAY_PROOF(proof_complete_ledger_life_of_a_split) {
    check_steps_keep_the_total<ledger_create_split, ledger_deposit, ledger_change_recipients, ledger_pay,
                               ledger_distribute, ledger_cascade, ledger_close_split>();
}

ASSAY_PROOF(proof_complete_ledger_deposit_can_be_recovered) {
    assay::use<ledger_deposit, ledger_change_recipients, ledger_distribute>();
    check_deposit_can_be_recovered();
}

} // namespace aliquot::proofs
