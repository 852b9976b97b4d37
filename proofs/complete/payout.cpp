// The ledger's payout, at full width.
#include "proofs/complete/each_count.hpp"
#include "proofs/payout_properties.hpp"

#include <limits>

namespace aliquot::proofs {

template <std::size_t Count>
void creates_no_value() {
    check_payout_creates_no_value<Count>(any_amount_from(0));
}

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_payout, creates_no_value)

// So the proofs above start from every ledger that meets the invariant.
ASSAY_PROOF(proof_complete_ledger_opens_exactly_when_sound) {
    const auto balances = assay::any<model::Balances>();
    bool sound = reference::sum(balances) <= std::numeric_limits<Amount>::max();
    for (const Amount balance : balances) {
        sound = sound && balance >= 0;
    }
    assay::check(model::are_sound(balances) == sound);
}

ASSAY_PROOF(proof_complete_ledger_refusal_changes_nothing) {
    const Plan plan = checked_plan(any_valid_shares<2>());
    const auto recipients = assay::any<std::array<model::Holder, 2>>();
    const model::Balances before = any_sound_balances();
    model::Balances after = before;
    if (model::pay_out(after, assay::any<model::Holder>(), assay::any<Amount>(), plan, recipients) !=
        model::Outcome::done) {
        assay::check(after == before);
    }
}

} // namespace aliquot::proofs
