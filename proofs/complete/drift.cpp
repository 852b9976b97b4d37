// Each part of `monotone` is within ceil(log2(n)) / 2 of the exact share. rules.cpp proves that the kernel gives the
// parts that are spoken of here.
//
// Each function with a contract is a lemma: a call must meet its premises, and then has its conclusion.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

#include <assay/contracts.hpp>

namespace aliquot::proofs {

using reference::is_near_share;
using reference::nearest;
using reference::total;

// Room for an amount times two sums of weights.
using Triple = unsigned _BitInt(320);

constexpr Natural greatest_magnitude = Natural{1} << 127;

void multiply_both(Triple, Triple, Triple) {}
void cancel_factor(Triple, Triple, Triple) {}

ASSAY_CONTRACT(proof_complete_lemma_multiply, &multiply_both, Triple less, Triple more, Triple factor) {
    call.expects(more < Triple{1} << 200);
    call.expects(factor < Triple{1} << 100);
    call.expects(less <= more);
    call();
    call.ensures(less * factor <= more * factor);
}

ASSAY_CONTRACT(proof_complete_lemma_cancel, &cancel_factor, Triple less, Triple more, Triple factor) {
    call.expects(less < Triple{1} << 200);
    call.expects(more < Triple{1} << 200);
    call.expects(factor < Triple{1} << 100);
    call.expects(less * factor <= more * factor);
    call();
    call.ensures(factor == 0 || less <= more);
}

// A list that weighs `sum` of the `whole`, and holds money within so many half units of its share of the amount.
struct List {
    Natural amount;
    Natural whole;
    Natural sum;
    Natural held;
    Natural halves;

    bool is_near() const { return is_near_share(held, amount, sum, whole, halves); }

    List half(Natural weight, Natural money) const { return {amount, whole, weight, money, halves + 1}; }
};

// A half's error is its proportion of the list's, which is no larger, plus its own rounding.
void carry_error(const List& list, Natural weight, Natural money) {
    assay::use<proof_complete_lemma_multiply, proof_complete_lemma_cancel>();

    // One at a time, these crash clang 19.
    const auto [amount, whole, sum, held, slack] =
        std::array<Triple, 5>{list.amount, list.whole, list.sum, list.held, Triple{list.halves} * list.whole};
    multiply_both(weight, sum, slack);

    multiply_both(2 * held * whole, 2 * amount * sum + slack, weight);
    multiply_both(2 * sum * money, 2 * held * weight + sum, whole);
    cancel_factor(2 * whole * money, 2 * amount * weight + slack + whole, sum);

    multiply_both(2 * amount * sum, 2 * held * whole + slack, weight);
    multiply_both(2 * held * weight, 2 * sum * money + sum, whole);
    cancel_factor(2 * amount * weight, 2 * whole * money + slack + whole, sum);
}

ASSAY_CONTRACT(proof_complete_lemma_half, &carry_error, const List& list, Natural weight, Natural money) {
    call.expects(list.amount <= greatest_magnitude);
    call.expects(list.held <= list.amount);
    call.expects(money <= list.held);
    call.expects(list.whole < Natural{1} << 64);
    call.expects(list.sum <= list.whole);
    call.expects(weight <= list.sum);
    call.expects(list.halves < 64);
    call.expects(list.is_near());
    call.expects(is_near_share(money, list.held, weight, list.sum, 1));
    call();
    call.ensures(list.half(weight, money).is_near());
}

// A list, and the weights of its two halves.
struct Cut {
    List list;
    Natural first_weight;
    Natural second_weight;

    List first() const { return list.half(first_weight, nearest(list.held, first_weight, list.sum)); }
    List second() const { return list.half(second_weight, list.held - first().held); }

    // That the numbers are those of a split.
    std::array<bool, 7> premises() const {
        return {list.amount <= greatest_magnitude,
                list.held <= list.amount,
                list.whole < Natural{1} << 64,
                list.sum <= list.whole,
                first_weight <= list.sum,
                second_weight == list.sum - first_weight,
                list.halves < 64};
    }
};

void carry_through(const Cut& cut) {
    assay::use<proof_complete_lemma_half>();
    carry_error(cut.list, cut.first_weight, cut.first().held);
    carry_error(cut.list, cut.second_weight, cut.second().held);
}

ASSAY_CONTRACT(proof_complete_lemma_cut, &carry_through, const Cut& cut) {
    for (const bool premise : cut.premises()) {
        call.expects(premise);
    }
    call.expects(cut.list.is_near());
    call();
    call.ensures(cut.first().is_near());
    call.ensures(cut.second().is_near());
}

void check_premises(const Cut& cut) {
    for (const bool premise : cut.premises()) {
        assay::check(premise, assay::may_be_unreachable);
    }
}

// Visits each cut, from the top down.
template <auto Visit>
void descend(const List& list, std::span<const Natural> weights) {
    if (weights.size() > 1) {
        const auto first = weights.first((weights.size() + 1) / 2);
        const auto second = weights.subspan(first.size());
        const Cut cut{list, total(first), total(second)};
        Visit(cut);
        descend<Visit>(cut.first(), first);
        descend<Visit>(cut.second(), second);
    }
}

template <std::size_t Count>
void stays_near() {
    assay::use<proof_complete_lemma_cut>();
    const Naturals<Count> weights = naturals(any_weights<Count>());
    const Natural amount = assay::any<unsigned __int128>();
    assay::assume(amount <= greatest_magnitude);
    const Natural whole = total(weights);
    // An input that is found here also shows that the checks below are reached.
    assay::cover(amount != 0);
    const List all{amount, whole, whole, amount, 0};
    // The premises come first, while the lemma's many conclusions are not yet in the way.
    descend<check_premises>(all, weights);
    descend<carry_through>(all, weights);
    const Naturals<Count> parts = reference::parts<Rule::monotone>(amount, weights);
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        assay::check(is_near_share(parts[recipient], amount, weights[recipient], whole, reference::cuts_deep(Count)));
    }
}

ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_monotone_drift, stays_near)

} // namespace aliquot::proofs
