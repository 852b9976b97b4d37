// The depth of a tree, the members that a node leaves out, and that the walks over the nodes end.
#include "proofs/inputs.hpp"

#include <assay/loops.hpp>

namespace aliquot::proofs {

using Nodes = std::span<const Node<std::int64_t>>;

// Only levels count, however many nodes each has.
ASSAY_PROOF(proof_complete_tree_depth_counts_levels) {
    std::array<Node<std::int64_t>, 2 * max_tree_depth + 2> ladder;
    for (std::size_t node = 1; node < ladder.size(); ++node) {
        ladder[node] = {.parent = node < 3 ? 0 : node - 2, .weight = 1};
    }
    ladder[0].parent = assay::any<std::size_t>();
    const TreeFault none = find_tree_fault(Nodes(ladder).first(ladder.size() - 1));
    assay::check(none.status == Status::ok && none.node == 0);
    const TreeFault fault = find_tree_fault(Nodes(ladder));
    assay::check(fault.status == Status::tree_too_deep && fault.node == 33);
    assay::check(find_tree_fault(Nodes()).node == 0);
}

// It hangs from the root, has no weight, and splits in steps of one under `last`.
ASSAY_PROOF(proof_complete_tree_node_defaults) {
    const std::array<Node<std::int64_t>, 3> nodes{{{}, {.weight = 1}, {}}};
    const auto amount = assay::any<std::int64_t>();
    std::array<std::int64_t, 3> parts;
    assay::check(Tree<std::int64_t>::from_nodes(nodes)->split(amount, parts) == Status::ok);
    assay::check(parts[0] == 0 && parts[1] == amount && parts[2] == 0);
}

constexpr std::array<Node<std::int64_t>, 3> fee_and_weight{{{}, {.takes = Takes::fee}, {.weight = 1}}};

void advance(assay::Loop& loop, std::size_t place) {
    loop.invariant(1 <= place && place <= fee_and_weight.size());
    loop.decreases(fee_and_weight.size() - place);
}

// The one in family_at.
ASSAY_LOOP(skipping_children, "'lambda'(unsigned long, aliquot::Takes)::operator()", 1, std::size_t& index) {
    advance(loop, index);
}

ASSAY_LOOP(checking_families, "find_tree_fault", 2, std::size_t& begin) { advance(loop, begin); }

ASSAY_LOOP(paying_families, "Tree::split", 1, std::span<std::int64_t>& parts, std::size_t& begin) {
    loop.writes(parts);
    advance(loop, begin);
}

ASSAY_PROOF(proof_complete_tree_families_end) {
    assay::use<skipping_children>();
    assay::check(detail::family_at(Nodes(fee_and_weight), 1).end <= fee_and_weight.size());
}

ASSAY_PROOF(proof_complete_tree_walks_end) {
    assay::use<checking_families, paying_families>();
    auto parts = assay::any<std::array<std::int64_t, 3>>();
    assay::check(Tree<std::int64_t>::from_nodes(fee_and_weight)->split(1, parts) == Status::ok);
}

} // namespace aliquot::proofs
