// Null and misaligned pointers, bad lengths and unknown numbers get a status from the C layer, and nothing is written.
#include "proofs/c_inputs.hpp"

namespace {

using namespace aliquot;
using namespace aliquot::proofs;
using assay::any;
using assay::check;
using c::code;

constexpr std::array<std::uint32_t, 2> shares{7001, 2999};
constexpr std::array<std::uint64_t, 2> weights{7, 3};

// `call` passes its argument in the place of `good`.
template <class Element, class Call>
void check_bad_pointers(Element* good, const Call& call) {
    using Byte = std::conditional_t<std::is_const_v<Element>, const char, char>;
    check(call(static_cast<Element*>(nullptr)) == ALIQUOT_NULL_POINTER);
    for (std::size_t offset = 1; offset < alignof(Element); offset *= 2) {
        check(call(reinterpret_cast<Element*>(reinterpret_cast<Byte*>(good) + offset)) == ALIQUOT_MISALIGNED);
    }
}

template <class Element>
std::size_t any_impossible_length() {
    const auto length = any<std::size_t>();
    assay::assume(length > PTRDIFF_MAX / sizeof(Element));
    return length;
}

aliquot_plan made_plan() {
    aliquot_plan plan;
    check(aliquot_plan_from_weights(&plan, weights.data(), 2, ALIQUOT_RULE_MONOTONE) == ALIQUOT_OK);
    return plan;
}

template <class Width>
void plan_calls_refuse() {
    using Word = typename Width::Word;
    const aliquot_plan plan = made_plan();
    const auto amount = any<Word>();
    auto memory = any<std::array<Word, 3>>();
    const auto before = values_of<Width>(memory);
    Word* const total = &memory[2];
    const auto refuses = [&](const auto& call) {
        check_bad_pointers(&plan, [&](const aliquot_plan* bad) { return call(bad, memory.data(), 2); });
        check_bad_pointers(memory.data(), [&](Word* bad) { return call(&plan, bad, 2); });
        check(call(&plan, memory.data(), any_impossible_length<Word>()) == ALIQUOT_LENGTH_TOO_LARGE);
        const aliquot_plan zeroed{};
        check(call(&zeroed, memory.data(), 2) == ALIQUOT_NOT_MADE);
    };
    refuses(
        [&](const aliquot_plan* by, Word* parts, std::size_t count) { return Width::split(by, amount, parts, count); });
    refuses([&](const aliquot_plan* by, Word* parts, std::size_t count) {
        return Width::split_running(by, total, amount, parts, count);
    });
    refuses([&](const aliquot_plan* by, Word* parts, std::size_t count) {
        return Width::split_in_steps(by, amount, any<std::uint64_t>(), any<std::size_t>(), parts, count);
    });
    check_bad_pointers(total, [&](Word* bad) { return Width::split_running(&plan, bad, amount, memory.data(), 2); });
    for (std::size_t inside = 0; inside < 2; ++inside) {
        check(Width::split_running(&plan, &memory[inside], amount, memory.data(), 2) == ALIQUOT_BUFFERS_OVERLAP);
    }
    const auto wrong = any<std::size_t>();
    assay::assume(wrong != 2);
    check(Width::split(&plan, amount, memory.data(), wrong) != ALIQUOT_OK);
    check_same<Width>(memory, before);
}

template <class Width>
void refund_refuses() {
    using Word = typename Width::Word;
    const auto amount = any<Word>();
    auto memory = any<std::array<Word, 5>>();
    const auto before = values_of<Width>(memory);
    const Word* const paid = memory.data();
    Word* const parts = &memory[2];
    Word* const refunded = &memory[4];
    check_bad_pointers(paid, [&](const Word* bad) { return Width::refund(bad, refunded, amount, parts, 2); });
    check_bad_pointers(refunded, [&](Word* bad) { return Width::refund(paid, bad, amount, parts, 2); });
    check_bad_pointers(parts, [&](Word* bad) { return Width::refund(paid, refunded, amount, bad, 2); });
    check(Width::refund(paid, refunded, amount, parts, any_impossible_length<Word>()) == ALIQUOT_LENGTH_TOO_LARGE);
    check(Width::refund(paid, refunded, amount, &memory[1], 2) == ALIQUOT_BUFFERS_OVERLAP);
    for (std::size_t inside = 0; inside < 4; ++inside) {
        check(Width::refund(paid, &memory[inside], amount, parts, 2) == ALIQUOT_BUFFERS_OVERLAP);
    }
    check_same<Width>(memory, before);
}

template <class Width>
void fees_and_trees_refuse() {
    using Word = typename Width::Word;
    using CNode = typename Width::CNode;
    const auto amount = any<Word>();
    auto parts = any<std::array<Word, 1>>();
    const auto before = values_of<Width>(parts);
    const auto fee = any<typename Width::CFee>();
    check_bad_pointers(&fee, [&](const auto* bad) { return Width::fee_on(bad, amount, parts.data()); });
    check_bad_pointers(parts.data(), [&](Word* bad) { return Width::fee_on(&fee, amount, bad); });

    aliquot_tree tree{};
    const auto node = any<CNode>();
    check(Width::split_tree(&tree, amount, parts.data(), 1) == ALIQUOT_NOT_MADE);
    check_bad_pointers(&tree, [&](aliquot_tree* bad) { return Width::tree_from_nodes(bad, &node, 1, nullptr); });
    check_bad_pointers(&node, [&](const CNode* bad) { return Width::tree_from_nodes(&tree, bad, 1, nullptr); });
    check(Width::tree_from_nodes(&tree, &node, any_impossible_length<CNode>(), nullptr) == ALIQUOT_LENGTH_TOO_LARGE);
    check_bad_pointers(&tree, [&](const aliquot_tree* bad) { return Width::split_tree(bad, amount, parts.data(), 1); });
    check_bad_pointers(parts.data(), [&](Word* bad) { return Width::split_tree(&tree, amount, bad, 1); });
    check_same<Width>(parts, before);

    // Any bytes at all may be in a node.
    const auto nodes = any<std::array<CNode, 2>>();
    std::size_t faulty = 2;
    const aliquot_status status = Width::tree_from_nodes(&tree, nodes.data(), 2, &faulty);
    check((status == ALIQUOT_OK) == (faulty == 2));
    check(status != ALIQUOT_OK || (nodes[0].takes <= ALIQUOT_TAKES_FEE && nodes[1].takes <= ALIQUOT_TAKES_FEE));
    assay::cover(status == ALIQUOT_OK);
}

template <class Weight, class Make>
void making_refuses(const std::array<Weight, 2>& list, const Make& make) {
    aliquot_plan plan{};
    const auto rule = any<aliquot_rule>();
    check_bad_pointers(&plan, [&](aliquot_plan* bad) { return make(bad, list.data(), 2, rule); });
    check_bad_pointers(list.data(), [&](const Weight* bad) { return make(&plan, bad, 2, rule); });
    check(make(&plan, list.data(), any_impossible_length<Weight>(), rule) == ALIQUOT_LENGTH_TOO_LARGE);
    check(make(&plan, nullptr, 0, rule) != ALIQUOT_OK);
    assay::assume(rule < ALIQUOT_RULE_LAST || rule > ALIQUOT_RULE_MONOTONE);
    check(make(&plan, list.data(), 2, rule) == ALIQUOT_UNKNOWN_RULE && aliquot_rule_name(rule) == nullptr);
    check(aliquot_part_count(&plan) == 0);
}

} // namespace

ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_plan_calls_refuse, plan_calls_refuse)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_refund_refuses, refund_refuses)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_fees_and_trees_refuse, fees_and_trees_refuse)

ASSAY_PROOF(proof_c_making_refuses) {
    making_refuses(shares, aliquot_plan_from_shares);
    making_refuses(weights, aliquot_plan_from_weights);
    making_refuses(weights, aliquot_plan_borrow_weights);
}

ASSAY_PROOF(proof_c_making_agrees) {
    aliquot_plan plan;
    const auto any_shares = any<std::array<std::uint32_t, 2>>();
    check(aliquot_plan_from_shares(&plan, any_shares.data(), 2, ALIQUOT_RULE_LAST) ==
          code(validate_shares(any_shares)));
    const auto any_weights = any<std::array<std::uint64_t, 2>>();
    const aliquot_status expected = code(WeightsView::from_weights(any_weights).status());
    check(aliquot_plan_from_weights(&plan, any_weights.data(), 2, ALIQUOT_RULE_LAST) == expected);
    check(aliquot_plan_borrow_weights(&plan, any_weights.data(), 2, ALIQUOT_RULE_LAST) == expected);
}

ASSAY_PROOF(proof_c_batch_refuses) {
    const aliquot_plan plan = made_plan();
    auto memory = any<std::array<std::int64_t, 3>>();
    const auto before = memory;
    std::int64_t* const parts = memory.data();
    const std::int64_t* const amounts = &memory[2];
    check_bad_pointers(&plan, [&](const aliquot_plan* bad) { return aliquot_split_batch(bad, amounts, 1, parts, 2); });
    check_bad_pointers(amounts, [&](const std::int64_t* bad) { return aliquot_split_batch(&plan, bad, 1, parts, 2); });
    check_bad_pointers(parts, [&](std::int64_t* bad) { return aliquot_split_batch(&plan, amounts, 1, bad, 2); });
    check(aliquot_split_batch(&plan, amounts, any_impossible_length<std::int64_t>(), parts, 2) ==
          ALIQUOT_LENGTH_TOO_LARGE);
    check(aliquot_split_batch(&plan, amounts, 1, parts, any_impossible_length<std::int64_t>()) ==
          ALIQUOT_LENGTH_TOO_LARGE);
    check_same<Narrow>(memory, before);
}

ASSAY_PROOF(proof_c_parts_cannot_overwrite_borrowed_weights) {
    std::array<std::uint64_t, 4> memory{0, 7, 3, 0};
    aliquot_plan plan;
    check(aliquot_plan_borrow_weights(&plan, &memory[1], 2, ALIQUOT_RULE_LAST) == ALIQUOT_OK);
    for (std::size_t start = 0; start < 3; ++start) {
        auto* const parts = reinterpret_cast<std::int64_t*>(&memory[start]);
        check(aliquot_split(&plan, any<std::int64_t>(), parts, 2) == ALIQUOT_BUFFERS_OVERLAP);
    }
}

ASSAY_PROOF(proof_c_every_status_has_a_message) { check(*aliquot_describe(any<aliquot_status>()) != '\0'); }
