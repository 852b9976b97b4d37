// The promises of the rules, stated of the kernel's own parts with no definition in between.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

// These follow from rules.cpp and definitions.cpp at larger counts. Here each stands alone, so that a mutant can show
// that it is able to fail.
template <Rule Chosen, std::size_t Count = 3>
struct Promise {
    using Any = AnyWeights<Plan, Chosen, Count>;

    static void conserves() {
        const auto amount = assay::any<Amount>();
        assay::check(reference::sum(Any().split(amount)) == amount);
    }

    static void gives_zero_weights_nothing() {
        const Any any;
        const auto parts = any.split(assay::any<Amount>());
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(any.list[recipient] != 0 || parts[recipient] == 0);
        }
    }

    // In 64 bits. rules.cpp has every amount, the least too.
    static void negates() {
        const Any any;
        const auto amount = assay::any<std::int64_t>();
        assay::assume(amount > 0);
        const auto parts = any.split(amount);
        const auto negated = any.split(-amount);
        for (std::size_t index = 0; index < parts.size(); ++index) {
            assay::check(Wide{negated[index]} == -Wide{parts[index]});
        }
    }

    static void gives_floor_or_one_more() {
        const Any any;
        const Amount amount = any_amount_from(0);
        const auto parts = any.split(amount);
        const Naturals<Count> floors = reference::floors(amount, any.weights);
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(Natural(parts[recipient]) - floors[recipient] <= 1);
        }
    }
};

#define ALIQUOT_PROMISE_PROOFS(rule)                                                                        \
    ASSAY_PROOF(proof_complete_##rule##_conservation) { Promise<Rule::rule, 2>::conserves(); }              \
    ASSAY_PROOF(proof_complete_##rule##_zero_weight) { Promise<Rule::rule>::gives_zero_weights_nothing(); } \
    ASSAY_PROOF(proof_complete_##rule##_negation) { Promise<Rule::rule>::negates(); }

ALIQUOT_FOR_EACH_RULE(ALIQUOT_PROMISE_PROOFS)

ASSAY_PROOF(proof_complete_round_robin_floor) { Promise<Rule::round_robin>::gives_floor_or_one_more(); }
ASSAY_PROOF(proof_complete_largest_weight_floor) { Promise<Rule::largest_weight>::gives_floor_or_one_more(); }
ASSAY_PROOF(proof_complete_largest_remainder_floor) { Promise<Rule::largest_remainder>::gives_floor_or_one_more(); }

// drift.cpp has the longer lists.
ASSAY_PROOF(proof_complete_monotone_near_share) {
    const AnyWeights<Plan, Rule::monotone, 2> any;
    const Amount amount = any_amount_from(0);
    const auto parts = any.split(amount);
    for (std::size_t recipient = 0; recipient < parts.size(); ++recipient) {
        assay::check(reference::is_near_share(parts[recipient], amount, any.weights[recipient],
                                              reference::total(any.weights), 1));
    }
}

template <std::size_t Count>
void no_part_falls() {
    const AnyWeights<Plan, Rule::monotone, Count> any;
    const Amount smaller = any_amount_from(0);
    const auto before = any.split(smaller);
    const auto after = any.split(any_amount_from(smaller));
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        assay::check(0 <= before[recipient] && before[recipient] <= after[recipient]);
    }
}

template <std::size_t Count>
void sum_splits_into_weights() {
    const AnyWeights<Plan, Rule::monotone, Count> any;
    const Amount amount = any_amount_from(0);
    assay::assume(Natural(amount) == reference::total(any.weights));
    const auto parts = any.split(amount);
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        assay::check(parts[recipient] == any.list[recipient]);
    }
}

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_monotone_rises, no_part_falls)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_monotone_whole, sum_splits_into_weights)

} // namespace aliquot::proofs
