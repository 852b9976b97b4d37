// A tree makes and loses no money, whatever its fees, weights and steps are.
#include "proofs/complete/each_rule.hpp"
#include "proofs/fees.hpp"
#include "proofs/weights.hpp"

#include <assay/contracts.hpp>

#include <optional>

namespace aliquot::proofs {

ASSAY_CONTRACT(proof_complete_charge, &detail::charge<Amount>, const Fee<Amount>& fee, Amount amount) {
    call.expects(is_valid(fee));
    call.ensures(is_slice(call(), amount));
}

// Where a node other than the root hangs.
struct Link {
    std::size_t parent;
    Takes takes;
};

template <std::size_t Count>
using Shape = std::array<Link, Count>;

enum class Steps : bool { of_one, any };

template <std::size_t Count>
std::array<Node<Amount>, Count + 1> any_valid_nodes(const Shape<Count>& shape, Rule rule, Steps steps) {
    std::array<Node<Amount>, Count + 1> nodes;
    Naturals<Count + 1> weight_under{};
    std::array<bool, Count + 1> has_weights{};
    for (std::size_t index = 1; index <= Count; ++index) {
        const auto [parent, takes] = shape[index - 1];
        nodes[index] = {parent, takes, assay::any<std::uint64_t>(), any_valid_fee<Amount>()};
        if (takes == Takes::weight) {
            has_weights[parent] = true;
            weight_under[parent] += nodes[index].weight;
        }
    }
    for (std::size_t index = 0; index <= Count; ++index) {
        nodes[index].rule = rule;
        nodes[index].step = steps == Steps::any ? assay::any<std::uint64_t>() : 1;
        assay::assume(nodes[index].step != 0);
        assay::assume(weight_under[index] <= std::numeric_limits<std::uint64_t>::max());
        assay::assume(!has_weights[index] || weight_under[index] != 0);
    }
    return nodes;
}

template <std::size_t Count>
void check_conserves(const Shape<Count>& shape, Rule rule, Steps steps) {
    assay::use<proof_complete_charge>();
    const auto nodes = any_valid_nodes(shape, rule, steps);
    const auto tree = Tree<Amount>::from_nodes(nodes);
    assay::check(tree.status() == Status::ok);
    // Each sign apart, since the sign of every node's money follows from it.
    for (const Amount amount : {any_amount_from(0), any_negative_amount()}) {
        std::array<Amount, Count + 1> parts;
        assay::check(tree->split(amount, parts) == Status::ok);
        assay::check(reference::sum(parts) == amount);
    }
}

// Parents come before their children and in rising order, and each parent's fees before its weights.
template <std::size_t Count>
constexpr bool is_in_order(const Shape<Count>& shape) {
    bool holds = true;
    for (std::size_t index = 0; index < Count; ++index) {
        const auto place = [&](std::size_t at) { return 2 * shape[at].parent + (shape[at].takes == Takes::weight); };
        holds = holds && shape[index].parent <= index && (index == 0 || place(index - 1) <= place(index));
    }
    return holds;
}

// The shapes of three links that are in order, counted from 1. Past the last, nothing is found.
constexpr std::optional<Shape<3>> numbered_shape(std::size_t number) {
    const auto link = [](std::size_t digit) {
        return Link{digit % 6 / 2, digit % 2 == 0 ? Takes::fee : Takes::weight};
    };
    for (std::size_t code = 0; code < std::size_t{6} * 6 * 6; ++code) {
        const Shape<3> shape{link(code / 36), link(code / 6), link(code)};
        if (is_in_order(shape) && --number == 0) {
            return shape;
        }
    }
    return std::nullopt;
}

static_assert(numbered_shape(30) && !numbered_shape(31));

template <std::size_t Number>
void shape_conserves() {
    constexpr Shape<3> shape = *numbered_shape(Number);
    check_conserves(shape, Rule::monotone, Steps::any);
}

ALIQUOT_PROOF_UP_TO_8(proof_complete_tree_shape, shape_conserves)
ALIQUOT_PROOFS_AT(proof_complete_tree_shape, shape_conserves, 09, 10, 11, 12)
ALIQUOT_PROOFS_AT(proof_complete_tree_shape, shape_conserves, 13, 14, 15, 16)
ALIQUOT_PROOFS_AT(proof_complete_tree_shape, shape_conserves, 17, 18, 19, 20)
ALIQUOT_PROOFS_AT(proof_complete_tree_shape, shape_conserves, 21, 22, 23, 24)
ALIQUOT_PROOFS_AT(proof_complete_tree_shape, shape_conserves, 25, 26, 27, 28)
ALIQUOT_PROOF_AT(proof_complete_tree_shape, shape_conserves, 29)
ALIQUOT_PROOF_AT(proof_complete_tree_shape, shape_conserves, 30)

constexpr Shape<3> fee_and_two{{{0, Takes::fee}, {0, Takes::weight}, {0, Takes::weight}}};

#define ALIQUOT_TREE_PROOF(rule) \
    ASSAY_PROOF(proof_complete_tree_under_##rule) { check_conserves(fee_and_two, Rule::rule, Steps::of_one); }

ALIQUOT_FOR_EACH_RULE(ALIQUOT_TREE_PROOF)

ASSAY_PROOF(proof_complete_tree_nested) {
    check_conserves(
        Shape<5>{{{0, Takes::fee}, {0, Takes::weight}, {0, Takes::weight}, {2, Takes::weight}, {2, Takes::weight}}},
        Rule::monotone, Steps::of_one);
}

// Each fee is on what the earlier ones left. A trace adds to each node what it passes on.
ASSAY_PROOF(proof_complete_tree_fees_in_order) {
    const auto nodes =
        any_valid_nodes(Shape<3>{{{0, Takes::fee}, {0, Takes::fee}, {2, Takes::weight}}}, Rule::last, Steps::of_one);
    const Amount amount = any_amount_from(0);
    std::array<Amount, 4> inflows;
    assay::check(Tree<Amount>::from_nodes(nodes)->trace(amount, inflows) == Status::ok);
    const Amount first = *fee_on(amount, nodes[1].fee);
    const Amount second = *fee_on(amount - first, nodes[2].fee);
    const std::array expected{amount, first, second, second};
    for (std::size_t node = 0; node < inflows.size(); ++node) {
        assay::check(inflows[node] == expected[node]);
    }
}

// A node splits whole steps by its own rule, and keeps the dust under `separate` and what is below one step.
ASSAY_PROOF(proof_complete_tree_in_steps) {
    const auto nodes = any_valid_nodes(Shape<2>{{{0, Takes::weight}, {0, Takes::weight}}}, Rule::separate, Steps::any);
    const Amount amount = any_amount_from(0);
    std::array<Amount, 3> parts;
    assay::check(Tree<Amount>::from_nodes(nodes)->split(amount, parts) == Status::ok);
    const Natural step = nodes[0].step;
    const auto steps = reference::floors<2>(Natural(amount) / step, {nodes[1].weight, nodes[2].weight});
    assay::check(Natural(parts[1]) == steps[0] * step);
    assay::check(Natural(parts[2]) == steps[1] * step);
    assay::check(reference::sum(parts) == amount);
}

} // namespace aliquot::proofs
