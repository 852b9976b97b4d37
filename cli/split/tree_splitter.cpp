#include "split/tree_splitter.hpp"

#include "split/reasons.hpp"
#include "split/recipients.hpp"
#include "text/refusal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace aliquot::cli {
namespace {

// What the flat array says about each node only by way of the others.
struct Outline {
    std::vector<std::vector<std::size_t>> children;
    std::vector<std::string> kept_names; // For each node, the name of its part if it has one.
    std::vector<std::size_t> keepers;    // The node of each part.
    std::vector<std::string> part_names;

    explicit Outline(const NamedTree& tree) : children(tree.nodes.size()), kept_names(tree.nodes.size()) {
        for (std::size_t node = 1; node < tree.nodes.size(); ++node) {
            children[tree.nodes[node].parent].push_back(node);
        }
        list_keepers(tree, 0);
        complete_names(part_names);
    }

    [[nodiscard]] bool has_recipients(const NamedTree& tree, std::size_t node) const {
        return !children[node].empty() && tree.nodes[children[node].back()].takes == Takes::weight;
    }

    void list_keepers(const NamedTree& tree, std::size_t node) {
        for (const std::size_t child : children[node]) {
            list_keepers(tree, child);
        }
        const std::string& name = tree.names[node];
        if (!has_recipients(tree, node)) {
            kept_names[node] = name.empty() ? "rest" : name;
        } else if (tree.nodes[node].rule == Rule::separate || tree.nodes[node].step > 1) {
            kept_names[node] = node == 0 ? "leftover" : name + "/leftover";
        } else {
            return;
        }
        keepers.push_back(node);
        part_names.push_back(kept_names[node]);
    }
};

class TreeSplitter : public Splitter {
public:
    TreeSplitter(NamedTree named, Outline outline)
        : Splitter(outline.part_names),
          named_(std::move(named)),
          outline_(std::move(outline)),
          tree_(*Tree<Amount>::from_nodes(named_.nodes)),
          kept_(tree_.size()) {}

    void split(Amount amount, std::span<Amount> parts) override {
        if (const Status status = tree_.split(amount, kept_); status != Status::ok) {
            throw Refusal(describe(status));
        }
        std::ranges::transform(outline_.keepers, parts.begin(), [&](std::size_t node) { return kept_[node]; });
    }

    [[nodiscard]] std::vector<Reason> explain(Amount amount, std::span<const Amount> /*parts*/) const override {
        std::vector<Amount> inflows(tree_.size());
        static_cast<void>(tree_.trace(amount, inflows)); // The split passed.
        std::vector<Reason> reasons;
        explain_children(0, inflows, reasons);
        return reasons;
    }

    [[nodiscard]] bool is_for_one_currency() const override {
        return std::ranges::any_of(named_.nodes, [](const Node<Amount>& node) {
            return node.fee.fixed != 0 || node.fee.minimum != 0 || node.fee.cap != Fee<Amount>().cap || node.step != 1;
        });
    }

private:
    // A line for all that reaches each node, and after its children another for what it keeps.
    void explain_children(std::size_t parent, std::span<const Amount> inflows, std::vector<Reason>& reasons) const {
        const auto& children = outline_.children[parent];
        const Node<Amount>& own = named_.nodes[parent];
        Amount rest = inflows[parent];
        std::vector<Reason> lines;
        std::vector<std::uint64_t> weights;
        for (const std::size_t child : children) {
            if (const Node<Amount>& node = named_.nodes[child]; node.takes == Takes::fee) {
                lines.push_back({"", "", "", inflows[child], explain_fee(rest, node.fee, inflows[child])});
                rest -= inflows[child];
            } else {
                weights.push_back(node.weight);
            }
        }
        if (!weights.empty()) {
            const auto shares = inflows.subspan(children[lines.size()], weights.size());
            std::ranges::move(explain_rule(rest, weights, own.rule, own.step, shares), std::back_inserter(lines));
        }
        for (std::size_t index = 0; index < children.size(); ++index) {
            const std::size_t child = children[index];
            const bool passes_on = !outline_.children[child].empty();
            lines[index].name = named_.names[child] + (passes_on ? "/*" : "");
            reasons.push_back(std::move(lines[index]));
            if (passes_on) {
                explain_children(child, inflows, reasons);
            }
        }
        if (const std::string& name = outline_.kept_names[parent]; !name.empty()) {
            reasons.push_back({name, "", "", kept_[parent],
                               weights.empty() ? "what the fees leave" : "what the rule and the step leave over"});
        }
    }

    NamedTree named_;
    Outline outline_;
    Tree<Amount> tree_;
    std::vector<Amount> kept_;
};

} // namespace

std::unique_ptr<Splitter> make_tree_splitter(NamedTree tree) {
    Outline outline(tree);
    return std::make_unique<TreeSplitter>(std::move(tree), std::move(outline));
}

} // namespace aliquot::cli
