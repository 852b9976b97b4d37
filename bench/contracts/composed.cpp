// Composed proofs of the ledger, each twice: through the transitions' contracts, and with every call inlined.
#include "proofs/complete/ledger_recovery.hpp"

namespace aliquot::proofs {

// The steps are of one account and one split, and all else is arbitrary.
template <class Steps>
void check_steps_keep_the_ledger_sound(const Steps& steps) {
    Ledger state = any_sound_ledger();
    const Wide total = total_of(state.books);
    steps(state, assay::any<AccountId>(), assay::any<SplitId>());
    assay::check(total_of(state.books) == total);
    assay::check(is_sound(state));
}

void deposit_twice(Ledger& state, AccountId payer, SplitId id) {
    (void)model::deposit(state, payer, id, assay::any<Amount>(), assay::any<Amount>());
    (void)model::deposit(state, payer, id, assay::any<Amount>(), assay::any<Amount>());
}

void create_deposit_close(Ledger& state, AccountId payer, SplitId id) {
    (void)model::create_split(state, id, assay::any<Split>());
    (void)model::deposit(state, payer, id, assay::any<Amount>(), assay::any<Amount>());
    (void)model::close_split(state, id);
}

void deposit_pay_cascade(Ledger& state, AccountId payer, SplitId id) {
    (void)model::deposit(state, payer, id, assay::any<Amount>(), assay::any<Amount>());
    (void)model::pay(state, payer, id, assay::any<Amount>());
    (void)model::cascade(state, id, assay::any<unsigned>());
}

ASSAY_PROOF(deposit_twice_through_contracts) {
    assay::use<ledger_deposit>();
    check_steps_keep_the_ledger_sound(deposit_twice);
}
ASSAY_PROOF(deposit_twice_inlined) { check_steps_keep_the_ledger_sound(deposit_twice); }

ASSAY_PROOF(create_deposit_close_through_contracts) {
    assay::use<ledger_create_split, ledger_deposit, ledger_close_split>();
    check_steps_keep_the_ledger_sound(create_deposit_close);
}
ASSAY_PROOF(create_deposit_close_inlined) { check_steps_keep_the_ledger_sound(create_deposit_close); }

ASSAY_PROOF(deposit_pay_cascade_through_contracts) {
    assay::use<ledger_deposit, ledger_pay, ledger_cascade>();
    check_steps_keep_the_ledger_sound(deposit_pay_cascade);
}
ASSAY_PROOF(deposit_pay_cascade_inlined) { check_steps_keep_the_ledger_sound(deposit_pay_cascade); }

ASSAY_PROOF(deposit_change_distribute_through_contracts) {
    assay::use<ledger_deposit, ledger_change_recipients, ledger_distribute>();
    check_deposit_can_be_recovered();
}
ASSAY_PROOF(deposit_change_distribute_inlined) { check_deposit_can_be_recovered(); }

} // namespace aliquot::proofs
