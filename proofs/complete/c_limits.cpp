// The C layer refuses no more than it must: each of its checks, at its boundary.
#include "proofs/c_inputs.hpp"

namespace {

using namespace aliquot;
using namespace aliquot::proofs;
using assay::any;
using assay::check;

constexpr std::array<std::uint64_t, 2> weights{7, 3};

bool meet(std::size_t left, std::size_t left_count, std::size_t right, std::size_t right_count) {
    return left < right + right_count && right < left + left_count;
}

// Each place in one array for a total, beside or among the parts.
template <class Width>
void neighbours_do_not_overlap() {
    using Word = typename Width::Word;
    aliquot_plan plan;
    check(aliquot_plan_from_weights(&plan, weights.data(), 2, ALIQUOT_RULE_MONOTONE) == ALIQUOT_OK);
    for (std::size_t total = 0; total < 6; ++total) {
        std::array<Word, 6> memory{};
        check(Width::split_running(&plan, &memory[total], Word{}, &memory[2], 2) ==
              (meet(total, 1, 2, 2) ? ALIQUOT_BUFFERS_OVERLAP : ALIQUOT_OK));
        for (std::size_t paid = 0; paid < 5; ++paid) {
            const bool overlaps = meet(paid, 2, 2, 2) || meet(total, 1, 2, 2) || meet(total, 1, paid, 2);
            check(Width::refund(&memory[paid], &memory[total], Word{}, &memory[2], 2) ==
                  (overlaps ? ALIQUOT_BUFFERS_OVERLAP : ALIQUOT_OK));
        }
    }
}

template <class Width>
void lengths_at_their_limits() {
    using Word = typename Width::Word;
    aliquot_plan plan;
    check(aliquot_plan_from_weights(&plan, nullptr, 0, ALIQUOT_RULE_LAST) == ALIQUOT_NO_WEIGHTS);
    check(aliquot_plan_from_weights(&plan, weights.data(), 2, ALIQUOT_RULE_LAST) == ALIQUOT_OK);
    std::array<Word, 2> parts;
    const auto length = any<std::size_t>();
    assay::assume(length != 2 && length <= PTRDIFF_MAX / sizeof(Word));
    check(Width::split(&plan, Word{}, parts.data(), length) == ALIQUOT_PARTS_WRONG_SIZE);
    const aliquot_plan zeroed{};
    check(Width::split(&zeroed, Word{}, parts.data(), 0) == ALIQUOT_NOT_MADE);
}

// The first pointer that has a fault decides.
template <class Width>
void faults_come_in_order() {
    using Word = typename Width::Word;
    std::array<Word, 2> memory;
    auto* const misaligned = reinterpret_cast<Word*>(reinterpret_cast<char*>(memory.data()) + 1);
    check(Width::fee_on(nullptr, Word{}, misaligned) == ALIQUOT_NULL_POINTER);
    check(Width::split(nullptr, Word{}, misaligned, 2) == ALIQUOT_NULL_POINTER);
}

// A node's own faults come before those of the tree, so any node of two may have them.
template <class Width>
void nodes_are_checked() {
    using CNode = typename Width::CNode;
    const auto nodes = any<std::array<CNode, 2>>();
    const auto own_fault = [](const CNode& node) -> aliquot_status {
        const auto fee = fee_of<Width>(node.fee);
        if (node.takes == ALIQUOT_TAKES_FEE) {
            return fee.cap == 0 && (fee.fixed | fee.minimum | fee.basis_points) != 0 ? ALIQUOT_FEE_CAP_ZERO
                                                                                     : ALIQUOT_OK;
        }
        return node.takes == ALIQUOT_TAKES_WEIGHT ? ALIQUOT_OK : ALIQUOT_UNKNOWN_TAKES;
    };
    const std::size_t first = own_fault(nodes[0]) != ALIQUOT_OK ? 0 : 1;
    assay::assume(own_fault(nodes[first]) != ALIQUOT_OK);
    aliquot_tree tree;
    std::size_t faulty = 2;
    check(Width::tree_from_nodes(&tree, nodes.data(), 2, &faulty) == own_fault(nodes[first]) && faulty == first);
    check(Width::tree_from_nodes(&tree, nodes.data(), 2, nullptr) == own_fault(nodes[first]));
}

} // namespace

ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_neighbours_do_not_overlap, neighbours_do_not_overlap)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_lengths_at_their_limits, lengths_at_their_limits)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_faults_come_in_order, faults_come_in_order)
ALIQUOT_PROOF_AT_EACH_WIDTH(proof_c_nodes_are_checked, nodes_are_checked)

// No number is cut down to a status or a rule that it is not.
ASSAY_PROOF(proof_c_texts_are_the_kernels) {
    const auto number = any<std::int32_t>();
    assay::assume(number < ALIQUOT_NULL_POINTER || number > ALIQUOT_UNKNOWN_TAKES);
    const bool is_status = 0 <= number && number <= ALIQUOT_TREE_TOO_DEEP;
    check(aliquot_describe(number) == describe(static_cast<Status>(is_status ? number : ALIQUOT_TREE_TOO_DEEP + 1)));
    const bool is_rule = 0 <= number && number <= ALIQUOT_RULE_MONOTONE;
    check(aliquot_rule_name(number) == (is_rule ? name_of(static_cast<Rule>(number)) : nullptr));
}

// The layouts that the layer compares at compile time must agree in both size and alignment.
ASSAY_PROOF(proof_c_extents_are_compared) {
    check(!c::same_extent<std::array<char, 2>, std::int16_t> && !c::same_extent<std::array<char, 2>, char>);
}
