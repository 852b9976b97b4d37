// What the parts of each rule promise. rules.cpp proves that the kernel gives exactly these parts.
//
// A check that only leads up to a promise is a lemma: the checker may use it once it has proved it.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

using reference::count_payees;
using reference::total;

// Every list of weights, and a number that can be any amount's magnitude.
template <Rule Chosen, std::size_t Count>
struct AnySplit {
    Naturals<Count> weights = naturals(any_weights<Count>());
    Natural amount = assay::any<unsigned __int128>();
    Naturals<reference::part_count(Chosen, Count)> parts = reference::parts<Chosen>(amount, weights);

    Natural dust() const { return reference::dust(amount, weights); }
    Naturals<Count> keys() const { return reference::keys<Chosen>(amount, weights); }

    // Each floor loses less than a unit, and nothing where the key is zero.
    void lemma_dust_is_scarce() const {
        const Naturals<Count> remainders = reference::remainders(amount, weights);
        const Naturals<Count> key = keys();
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(remainders[recipient] <= reference::divisor(weights) * (key[recipient] != 0));
        }
        assay::check(dust() <= count_payees(key));
    }

    void lemma_line_takes_all_dust() const {
        lemma_dust_is_scarce();
        const Natural left = dust();
        std::size_t served = 0;
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            served += reference::is_among_first_payees(weights, recipient, left);
            const Natural passed = count_payees(std::span(weights).first(recipient + 1));
            assay::check(served == (passed < left ? passed : left));
        }
    }

    void lemma_ranking_takes_all_dust() const {
        const Naturals<Count> key = keys();
        const Natural left = dust();
        assay::check(left < Count);
        std::size_t served = 0;
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            served += reference::place_in_line(key, recipient) < left;
        }
        assay::check(served == left);
    }
};

template <Rule Chosen>
struct Definition {
    static constexpr bool ranks = Chosen == Rule::largest_weight || Chosen == Rule::largest_remainder;

    template <std::size_t Count>
    static void conserves() {
        const AnySplit<Chosen, Count> any;
        if constexpr (Chosen == Rule::round_robin) {
            any.lemma_line_takes_all_dust();
        } else if constexpr (ranks) {
            any.lemma_ranking_takes_all_dust();
        }
        assay::check(total(any.parts) == any.amount);
    }

    // A zero weight gets nothing and, where dust goes a unit at a time, nobody gets two.
    template <std::size_t Count>
    static void bounds_each_part() {
        const AnySplit<Chosen, Count> any;
        if constexpr (ranks) {
            any.lemma_dust_is_scarce();
        }
        const Naturals<Count> floors = reference::floors(any.amount, any.weights);
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(any.weights[recipient] != 0 || any.parts[recipient] == 0);
            if constexpr (ranks || Chosen == Rule::round_robin) {
                assay::check(any.parts[recipient] - floors[recipient] <= 1);
            }
        }
    }
};

#define ALIQUOT_BOUND_PROOFS(rule) \
    ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_##rule##_bounds, Definition<Rule::rule>::bounds_each_part)

ALIQUOT_FOR_EACH_RULE(ALIQUOT_BOUND_PROOFS)

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_last_sum, Definition<Rule::last>::conserves)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_separate_sum, Definition<Rule::separate>::conserves)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_monotone_sum, Definition<Rule::monotone>::conserves)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_round_robin_sum, Definition<Rule::round_robin>::conserves)
ALIQUOT_PROOF_UP_TO_8(proof_complete_largest_weight_sum, Definition<Rule::largest_weight>::conserves)
ALIQUOT_PROOF_UP_TO_8(proof_complete_largest_remainder_sum, Definition<Rule::largest_remainder>::conserves)

} // namespace aliquot::proofs
