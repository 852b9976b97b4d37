// Each C call gives the status of the kernel's call, and leaves just what that leaves in the caller's memory, for every
// amount and earlier content, and each length up to 4. The weights are fixed: the C layer passes them on unread.
#include "proofs/c_inputs.hpp"

namespace {

using namespace aliquot;
using namespace aliquot::proofs;
using assay::any;
using assay::check;
using assay::cover;
using c::code;

constexpr std::array<std::uint32_t, 2> shares{7001, 2999};
constexpr std::array<std::uint64_t, 2> weights{7, 3};

// A caller's buffer, and a copy of it for the kernel.
template <class Width>
struct Parts {
    std::array<typename Width::Word, 4> words = any<std::array<typename Width::Word, 4>>();
    std::array<typename Width::Part, 4> expected = values_of<Width>(words);
};

// Passes each length of a buffer, with a plan made in each of the three ways and the kernel's own.
template <class Compare>
void with_each_plan(Rule rule, const Compare& compare) {
    const auto c_rule = static_cast<aliquot_rule>(rule);
    const auto at_each_length = [&](const aliquot_plan& plan, const auto& engine) {
        check(aliquot_part_count(&plan) == engine.part_count());
        for (std::size_t length = 0; length <= 4; ++length) {
            compare(plan, engine, length);
        }
    };
    aliquot_plan plan;
    check(aliquot_plan_from_shares(&plan, shares.data(), 2, c_rule) == ALIQUOT_OK);
    at_each_length(plan, *Plan::from_shares(shares, rule));
    check(aliquot_plan_from_weights(&plan, weights.data(), 2, c_rule) == ALIQUOT_OK);
    at_each_length(plan, *Plan::from_weights(weights, rule));
    check(aliquot_plan_borrow_weights(&plan, weights.data(), 2, c_rule) == ALIQUOT_OK);
    at_each_length(plan, *WeightsView::from_weights(weights, rule));
}

template <class Width>
void split_agrees() {
    for (const Rule rule : all_rules) {
        with_each_plan(rule, [](const aliquot_plan& plan, const auto& engine, std::size_t length) {
            const auto amount = any<typename Width::Word>();
            Parts<Width> parts;
            const aliquot_status status = Width::split(&plan, amount, parts.words.data(), length);
            check(status == code(engine.split(Width::value_of(amount), std::span(parts.expected.data(), length))));
            check_same<Width>(parts.words, parts.expected);
            cover(status == ALIQUOT_OK);
        });
    }
}

template <class Width>
void running_agrees() {
    with_each_plan(Rule::monotone, [](const aliquot_plan& plan, const auto& engine, std::size_t length) {
        const auto amount = any<typename Width::Word>();
        auto total = any<typename Width::Word>();
        auto expected_total = Width::value_of(total);
        Parts<Width> parts;
        const aliquot_status status = Width::split_running(&plan, &total, amount, parts.words.data(), length);
        check(status == code(engine.split_running(expected_total, Width::value_of(amount),
                                                  std::span(parts.expected.data(), length))));
        check(Width::value_of(total) == expected_total);
        check_same<Width>(parts.words, parts.expected);
        cover(status == ALIQUOT_OK);
    });
}

template <class Width>
void steps_agree() {
    with_each_plan(Rule::last, [](const aliquot_plan& plan, const auto& engine, std::size_t length) {
        const auto amount = any<typename Width::Word>();
        const CashStep step{5, any<std::size_t>()};
        Parts<Width> parts;
        const aliquot_status status =
            Width::split_in_steps(&plan, amount, step.size, step.odd_to, parts.words.data(), length);
        check(status ==
              code(split_in_steps(engine, Width::value_of(amount), step, std::span(parts.expected.data(), length))));
        check_same<Width>(parts.words, parts.expected);
        cover(status == ALIQUOT_OK);
    });
}

template <class Width>
void refund_agrees() {
    const auto paid = any<std::array<typename Width::Word, 2>>();
    const auto amount = any<typename Width::Word>();
    auto refunded = any<typename Width::Word>();
    auto expected_refunded = Width::value_of(refunded);
    Parts<Width> parts;
    const aliquot_status status = Width::refund(paid.data(), &refunded, amount, parts.words.data(), 2);
    check(status == code(refund(values_of<Width>(paid), expected_refunded, Width::value_of(amount),
                                std::span(parts.expected.data(), 2))));
    check(Width::value_of(refunded) == expected_refunded);
    check_same<Width>(parts.words, parts.expected);
    cover(status == ALIQUOT_OK);
}

template <class Width>
void fee_agrees() {
    const auto fee = any<typename Width::CFee>();
    const auto amount = any<typename Width::Word>();
    const auto before = any<typename Width::Word>();
    auto charged = before;
    const aliquot_status status = Width::fee_on(&fee, amount, &charged);
    const auto own = fee_of<Width>(fee);
    const auto expected = fee_on(Width::value_of(amount), own);
    const bool cap_is_forgotten = own.cap == 0 && (own.fixed | own.minimum | own.basis_points) != 0;
    check(status == (cap_is_forgotten ? ALIQUOT_FEE_CAP_ZERO : code(expected.status())));
    check(Width::value_of(charged) == (status == ALIQUOT_OK ? *expected : Width::value_of(before)));
    cover(status == ALIQUOT_OK);
}

template <class Width>
void tree_agrees() {
    using Part = typename Width::Part;
    const auto fee = any<typename Width::CFee>();
    assay::assume(Width::value_of(fee.cap) != 0);
    const std::array<typename Width::CNode, 4> nodes{{{0, ALIQUOT_TAKES_WEIGHT, 0, {}, ALIQUOT_RULE_SEPARATE, 5},
                                                      {0, ALIQUOT_TAKES_FEE, 0, fee, ALIQUOT_RULE_LAST, 1},
                                                      {0, ALIQUOT_TAKES_WEIGHT, 7, {}, ALIQUOT_RULE_LAST, 1},
                                                      {0, ALIQUOT_TAKES_WEIGHT, 3, {}, ALIQUOT_RULE_LAST, 1}}};
    const std::array<Node<Part>, 4> own{{{.rule = Rule::separate, .step = 5},
                                         {.takes = Takes::fee, .fee = fee_of<Width>(fee)},
                                         {.weight = 7},
                                         {.weight = 3}}};
    const auto expected = Tree<Part>::from_nodes(own);
    aliquot_tree tree;
    std::size_t faulty = 0;
    check(Width::tree_from_nodes(&tree, nodes.data(), 4, &faulty) == code(expected.status()));
    check(faulty == (expected ? 0 : 1));
    if (expected) {
        const auto amount = any<typename Width::Word>();
        Parts<Width> parts;
        check(Width::split_tree(&tree, amount, parts.words.data(), 4) ==
              code(expected->split(Width::value_of(amount), parts.expected)));
        check_same<Width>(parts.words, parts.expected);
    }
}

} // namespace

ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_split_agrees, split_agrees)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_running_agrees, running_agrees)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_steps_agree, steps_agree)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_refund_agrees, refund_agrees)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_fee_agrees, fee_agrees)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_tree_agrees, tree_agrees)

#ifdef __SIZEOF_INT128__
ASSAY_PROOF(proof_c_two_words_make_the_amount) {
    const auto word = any<aliquot_wide>();
    check(Wide::value_of(word) == word.high * (Amount{1} << 64) + word.low);
}
#endif

ASSAY_PROOF(proof_c_batch_agrees) {
    with_each_plan(Rule::last, [](const aliquot_plan& plan, const auto& engine, std::size_t length) {
        const auto amounts = any<std::array<std::int64_t, 2>>();
        Parts<Narrow> parts;
        const aliquot_status status = aliquot_split_batch(&plan, amounts.data(), 2, parts.words.data(), length);
        check(status == code(engine.split_batch(amounts, std::span(parts.expected.data(), length))));
        check_same<Narrow>(parts.words, parts.expected);
        cover(status == ALIQUOT_OK);
    });
}
