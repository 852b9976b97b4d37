// Fees and nested splits, as a flat array.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/cash_step.hpp>
#include <aliquot/detail/borrowed.hpp>
#include <aliquot/detail/dispatch.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/weights.hpp>
#include <aliquot/fee.hpp>
#include <aliquot/result.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/status.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot {

// The most levels below the root.
inline constexpr std::size_t max_tree_depth = 16;

// How a node is paid out of its parent's money.
enum class Takes : bool { weight, fee };

// Node 0 is the root, and gets the payment. The others follow in the order of their parents, so level by level, with
// each parent's fees before its weights. A node pays its fees in order, each on what the earlier ones left, and splits
// the rest among its weights. It keeps what it does not pass on: all of the rest if no child takes a weight, and
// otherwise only the dust under `separate` and what is below one step.
template <Money Part>
struct Node {
    // An earlier node. The root's is ignored, and so are its `takes`, `weight` and `fee`.
    std::size_t parent = 0;
    Takes takes = Takes::weight;
    // Only the one that `takes` names is read.
    std::uint64_t weight = 0;
    Fee<Part> fee{};
    // How this node splits among its own children.
    Rule rule = Rule::last;
    std::uint64_t step = 1;
};

// What is wrong with a tree, and at which node.
struct TreeFault {
    Status status = Status::ok;
    std::size_t node = 0;
};

namespace detail {

template <class Part>
struct NodeWeights {
    std::span<const Node<Part>> nodes;

    constexpr std::size_t size() const noexcept { return nodes.size(); }
    constexpr std::uint64_t operator[](std::size_t index) const noexcept { return nodes[index].weight; }
};

// The children of one parent: fees from `begin`, then weights from `first_weight` to before `end`.
struct Family {
    std::size_t parent;
    std::size_t begin;
    std::size_t first_weight;
    std::size_t end;

    constexpr bool has_weights() const noexcept { return first_weight != end; }
};

template <class Part>
constexpr Family family_at(std::span<const Node<Part>> nodes, std::size_t begin) noexcept {
    const std::size_t parent = nodes[begin].parent;
    const auto skip = [&](std::size_t index, Takes takes) {
        while (index < nodes.size() && nodes[index].parent == parent && nodes[index].takes == takes) {
            ++index;
        }
        return index;
    };
    const std::size_t first_weight = skip(begin, Takes::fee);
    return {parent, begin, first_weight, skip(first_weight, Takes::weight)};
}

// The places of a family's weights. The parent keeps the dust.
template <class Part>
struct Children : Row<Part> {
    Part* dust;

    constexpr Part& for_dust(std::size_t /*recipients*/) const noexcept { return *dust; }
};

template <class Part>
using FamilyWeights = ListedWeights<std::uint64_t, NodeWeights<Part>>;

template <class Part>
constexpr Status weigh(std::span<const Node<Part>> nodes, Family family, FamilyWeights<Part>& weights) noexcept {
    weights.list = {nodes.subspan(family.first_weight, family.end - family.first_weight)};
    const Status status = summarise(weights.list, nodes[family.parent].rule, weights.summary);
    return status == Status::ok && weights.summary.sum == 0 ? Status::weights_all_zero : status;
}

template <class Part>
constexpr Status check_node(std::span<const Node<Part>> nodes, std::size_t index) noexcept {
    const Node<Part>& node = nodes[index];
    if (!is_known(node.rule)) {
        return Status::unknown_rule;
    }
    if (node.step == 0) {
        return Status::step_zero;
    }
    if (index == 0) {
        return Status::ok;
    }
    const Node<Part>& previous = nodes[index - 1];
    if (node.parent >= index || (index > 1 && node.parent < previous.parent)) {
        return Status::tree_out_of_order;
    }
    if (node.takes == Takes::weight) {
        return Status::ok;
    }
    if (index > 1 && node.parent == previous.parent && previous.takes == Takes::weight) {
        return Status::fee_after_weight;
    }
    return validate_fee(node.fee);
}

} // namespace detail

// Every parent comes before its children, so a tree that passes has no cycle. Gives no_weights for no nodes; then, at
// the first node that has one, unknown_rule, step_zero, tree_out_of_order, fee_after_weight, the status of validate_fee
// or tree_too_deep; then, at the first such parent, weights_sum_too_large or weights_all_zero.
template <Money Part>
[[nodiscard]] constexpr TreeFault find_tree_fault(std::span<const Node<Part>> nodes) noexcept {
    if (nodes.empty()) {
        return {Status::no_weights, 0};
    }
    std::size_t depth = 0;
    std::size_t level_begin = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (const Status status = detail::check_node(nodes, index); status != Status::ok) {
            return {status, index};
        }
        if (index > 0 && nodes[index].parent >= level_begin) {
            level_begin = index;
            if (++depth > max_tree_depth) {
                return {Status::tree_too_deep, index};
            }
        }
    }
    for (std::size_t begin = 1; begin < nodes.size();) {
        const detail::Family family = detail::family_at(nodes, begin);
        detail::FamilyWeights<Part> weights{};
        const Status status = family.has_weights() ? detail::weigh(nodes, family, weights) : Status::ok;
        if (status != Status::ok) {
            return {status, family.parent};
        }
        begin = family.end;
    }
    return {};
}

// Nodes that were validated once. They stay in the caller's memory, must outlive the tree, and must not change.
template <Money Part>
class Tree {
public:
    // Fails with the status of find_tree_fault. A temporary container does not compile.
    template <detail::Borrowed<Node<Part>> List>
    static constexpr Result<Tree> from_nodes(List&& nodes) noexcept {
        if (const Status status = find_tree_fault<Part>(nodes).status; status != Status::ok) {
            return status;
        }
        return Tree(nodes);
    }

    // The number of nodes.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return nodes_.size(); }

    // On ok, parts[i] is what node i keeps, and they sum to the amount. Otherwise they are untouched, and the status
    // is parts_wrong_size unless there are size() of them, else amount_out_of_range.
    template <Integer AmountType>
    constexpr Status split(AmountType amount, std::span<Part> parts) const noexcept {
        if (parts.size() != size()) {
            return Status::parts_wrong_size;
        }
        if (!detail::fits<Part>(amount)) {
            return Status::amount_out_of_range;
        }
        parts[0] = static_cast<Part>(amount);
        for (std::size_t begin = 1; begin < size();) {
            const detail::Family family = detail::family_at(nodes_, begin);
            parts[family.parent] = pass_on(family, parts[family.parent], parts);
            begin = family.end;
        }
        return Status::ok;
    }

    // The same, but inflows[i] is all that reaches node i, with what it passes on.
    template <Integer AmountType>
    constexpr Status trace(AmountType amount, std::span<Part> inflows) const noexcept {
        const Status status = split(amount, inflows);
        for (std::size_t index = size() - 1; status == Status::ok && index > 0; --index) {
            inflows[nodes_[index].parent] += inflows[index];
        }
        return status;
    }

private:
    constexpr explicit Tree(std::span<const Node<Part>> nodes) noexcept : nodes_(nodes) {}

    // Pays the children, and gives what their parent keeps.
    constexpr Part pass_on(detail::Family family, Part rest, std::span<Part> parts) const noexcept {
        for (std::size_t child = family.begin; child < family.first_weight; ++child) {
            parts[child] = detail::charge(nodes_[child].fee, rest);
            rest -= parts[child];
        }
        if (!family.has_weights()) {
            return rest;
        }
        detail::FamilyWeights<Part> weights{};
        static_cast<void>(detail::weigh(nodes_, family, weights)); // It passed when the tree was made.
        const std::uint64_t step = nodes_[family.parent].step;
        const auto [whole, odd] = detail::count_steps(rest, step);
        Part dust = 0;
        detail::split_among(weights, whole, detail::Children<Part>{{&parts[family.first_weight]}, &dust});
        for (std::size_t child = family.first_weight; child < family.end; ++child) {
            parts[child] = detail::worth_of(parts[child], step);
        }
        return detail::worth_of(dust, step) + odd;
    }

    std::span<const Node<Part>> nodes_;
};

} // namespace aliquot
