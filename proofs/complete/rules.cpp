// Each rule gives just the parts of its definition, ties included, for every amount and every list of weights.
// definitions.cpp proves what those parts promise.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

// A negative amount has the negated parts of its magnitude.
template <Rule Chosen, class Part, std::size_t Count, std::size_t Parts>
void check_defined(Part amount, const Naturals<Count>& weights, const std::array<Part, Parts>& parts) {
    const Naturals<Parts> expected = reference::parts<Chosen>(magnitude(amount), weights);
    for (std::size_t index = 0; index < Parts; ++index) {
        assay::check(Natural(parts[index]) == with_sign_of(amount, expected[index]));
    }
}

template <Rule Chosen>
struct Under {
    template <class Splitter, class Part, std::size_t Count>
    static void follows_definition() {
        const AnyWeights<Splitter, Chosen, Count> any;
        const auto amount = assay::any<Part>();
        check_defined<Chosen>(amount, any.weights, any.split(amount));
    }

    template <std::size_t Count>
    static void plan() {
        follows_definition<Plan, Amount, Count>();
    }

    template <std::size_t Count>
    static void view() {
        follows_definition<WeightsView, Amount, Count>();
    }

    template <std::size_t Count>
    static void plan_in_64_bits() {
        follows_definition<Plan, std::int64_t, Count>();
    }

    template <std::size_t Count>
    static void view_in_64_bits() {
        follows_definition<WeightsView, std::int64_t, Count>();
    }

    // Shares are weights too. Under `last` they have arithmetic of their own, and under any other rule the same.
    template <std::size_t Count>
    static void shares() {
        const auto list = any_valid_shares<Count>();
        const auto amount = assay::any<Amount>();
        std::array<Amount, reference::part_count(Chosen, Count)> parts;
        assay::check(Plan::from_shares(list, Chosen)->split(amount, parts) == Status::ok);
        if constexpr (Chosen == Rule::last) {
            check_defined<Chosen>(amount, naturals(list), parts);
        } else {
            std::array<std::uint64_t, Count> weights;
            for (std::size_t recipient = 0; recipient < Count; ++recipient) {
                weights[recipient] = list[recipient];
            }
            decltype(parts) by_weights;
            assay::check(Plan::from_weights(weights, Chosen)->split(amount, by_weights) == Status::ok);
            for (std::size_t index = 0; index < parts.size(); ++index) {
                assay::check(parts[index] == by_weights[index]);
            }
        }
    }
};

#define ALIQUOT_RULE_PROOFS(rule)                                                                               \
    ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_##rule##_plan, Under<Rule::rule>::plan)                          \
    ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_##rule##_view, Under<Rule::rule>::view)                         \
    ALIQUOT_PROOFS_AT(proof_complete_##rule##_plan_64_bits, Under<Rule::rule>::plan_in_64_bits, 01, 02, 03, 08) \
    ALIQUOT_PROOFS_AT(proof_complete_##rule##_view_64_bits, Under<Rule::rule>::view_in_64_bits, 01, 02, 03, 08) \
    ALIQUOT_PROOF_AT(proof_complete_##rule##_shares, Under<Rule::rule>::shares, 03)

ALIQUOT_FOR_EACH_RULE(ALIQUOT_RULE_PROOFS)

} // namespace aliquot::proofs
