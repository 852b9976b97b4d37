// Running splits and refunds, over histories of any length.
//
// The proof is by induction on the history. Its claim is that, once the total is T, the parts so far are the `monotone`
// parts of T. That holds at the start, and any one call from any T keeps it. So the parts so far depend on T alone, not
// on how the money was cut up or ordered, and drift.cpp bounds how far they are from the exact shares.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

template <class Part>
Part any_natural() {
    const auto value = assay::any<Part>();
    assay::assume(value >= 0);
    return value;
}

// Any total, and any amount that takes it no further than `most`, after take(total, amount, parts).
template <class Part, std::size_t Count>
struct Step {
    template <class Take>
    Step(const Naturals<Count>& weights, Natural most, const Take& take) {
        assay::assume(Natural(total) + Natural(amount) <= most);
        const Part expected_total = total + amount;
        before = reference::parts<Rule::monotone>(total, weights);
        after = reference::parts<Rule::monotone>(expected_total, weights);
        assay::check(take(total, amount, std::span<Part>(parts)) == Status::ok);
        assay::check(total == expected_total);
    }

    void check_claim_is_kept() const {
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(before[recipient] + Natural(parts[recipient]) == after[recipient]);
        }
    }

    void check_none_is_negative() const {
        for (const Part part : parts) {
            assay::check(part >= 0);
        }
    }

    void check_conserves() const { assay::check(reference::sum(parts) == amount); }

    Part total = any_natural<Part>();
    Part amount = any_natural<Part>();
    std::array<Part, Count> parts;
    Naturals<Count> before;
    Naturals<Count> after;
};

template <std::size_t Count>
void check_claim_starts(const Naturals<Count>& weights) {
    for (const Natural part : reference::parts<Rule::monotone>(0, weights)) {
        assay::check(part == 0);
    }
}

template <class Splitter, class Part, std::size_t Count>
Step<Part, Count> any_payment() {
    const AnyWeights<Splitter, Rule::monotone, Count> any;
    check_claim_starts(any.weights);
    return {any.weights, std::numeric_limits<Part>::max(), [&](Part& total, Part amount, std::span<Part> parts) {
                return any.splitter.split_running(total, amount, parts);
            }};
}

template <class Splitter, class Part>
struct Stream {
    template <std::size_t Count>
    static void keeps_its_promises() {
        const auto step = any_payment<Splitter, Part, Count>();
        step.check_claim_is_kept();
        step.check_none_is_negative();
        step.check_conserves();
    }
};

// Any parts of a payment, zeros included, whose sum is a Part, and any refund that is still due.
template <class Part, std::size_t Count>
struct AnyRefund {
    static std::array<Part, Count> any_paid() {
        std::array<Part, Count> paid;
        for (Part& part : paid) {
            part = any_natural<Part>();
        }
        assay::assume(reference::total(naturals(paid)) <= Natural(std::numeric_limits<Part>::max()));
        return paid;
    }

    void check_nobody_returns_too_much() const {
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(step.before[recipient] + Natural(step.parts[recipient]) <= weights[recipient]);
        }
    }

    void check_full_refund_returns_all() const {
        assay::assume(Natural(step.total) == reference::total(weights));
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(step.before[recipient] + Natural(step.parts[recipient]) == weights[recipient]);
        }
    }

    std::array<Part, Count> paid = any_paid();
    Naturals<Count> weights = naturals(paid);
    Step<Part, Count> step{weights, reference::total(weights), [this](Part& total, Part amount, std::span<Part> parts) {
                               return refund(paid, total, amount, parts);
                           }};
};

template <class Part>
struct Refunds {
    template <std::size_t Count>
    static void keep_their_promises() {
        const AnyRefund<Part, Count> any;
        check_claim_starts(any.weights);
        any.step.check_claim_is_kept();
        any.step.check_none_is_negative();
        any.step.check_conserves();
        any.check_nobody_returns_too_much();
        any.check_full_refund_returns_all();
    }
};

using PlanStream = Stream<Plan, Amount>;
using ViewStream = Stream<WeightsView, Amount>;
using NarrowPlanStream = Stream<Plan, std::int64_t>;
using NarrowViewStream = Stream<WeightsView, std::int64_t>;

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_stream_plan, PlanStream::keeps_its_promises)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_stream_view, ViewStream::keeps_its_promises)
ALIQUOT_PROOFS_AT(proof_complete_stream_plan_64_bits, NarrowPlanStream::keeps_its_promises, 01, 02, 03, 08)
ALIQUOT_PROOFS_AT(proof_complete_stream_view_64_bits, NarrowViewStream::keeps_its_promises, 01, 02, 03, 08)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_refunds, Refunds<Amount>::keep_their_promises)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_refunds_64_bits, Refunds<std::int64_t>::keep_their_promises)

// Each promise alone, so that a mutant can show that it is able to fail.
ASSAY_PROOF(proof_complete_stream_never_negative) { any_payment<Plan, Amount, 3>().check_none_is_negative(); }
ASSAY_PROOF(proof_complete_stream_conservation) { any_payment<Plan, Amount, 3>().check_conserves(); }
ASSAY_PROOF(proof_complete_refund_never_negative) { AnyRefund<Amount, 3>().step.check_none_is_negative(); }
ASSAY_PROOF(proof_complete_refund_conservation) { AnyRefund<Amount, 3>().step.check_conserves(); }
ASSAY_PROOF(proof_complete_refund_never_too_much) { AnyRefund<Amount, 3>().check_nobody_returns_too_much(); }
ASSAY_PROOF(proof_complete_refund_in_full) { AnyRefund<Amount, 3>().check_full_refund_returns_all(); }

} // namespace aliquot::proofs
