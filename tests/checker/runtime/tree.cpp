// The shape and colours of a tree after each insertion and erasure.
#include "observe.hpp"

#include <set>

namespace {

using Node = std::_Rb_tree_node_base;

void observe_subtree(const Node* node, const Node* parent) {
    if (node == nullptr) return observe(-1);
    observe(*std::multiset<unsigned>::const_iterator(node), node->_M_color, node->_M_parent == parent);
    observe_subtree(node->_M_left, node);
    observe_subtree(node->_M_right, node);
}

void observe_tree(const std::multiset<unsigned>& values) {
    const Node* header = values.end()._M_node;
    observe_subtree(header->_M_parent, header);
    observe(header->_M_left == header, header->_M_right == header);
    if (values.empty()) return;
    observe(*values.begin(), *values.rbegin(), std::_Rb_tree_black_count(header->_M_left, header->_M_parent));
}

} // namespace

void exercise() {
    std::multiset<unsigned> values;
    for (const unsigned peak : {1, 2, 3, 5, 8, 8, 12, 12, 40}) {
        while (values.size() < peak) {
            values.insert(random_below(50));
            observe_tree(values);
        }
        for (const unsigned value : values) observe(value);
        for (auto place = values.rbegin(); place != values.rend(); ++place) observe(*place);
        while (!values.empty()) {
            values.erase(std::next(values.begin(), random_below(values.size())));
            observe_tree(values);
        }
    }
}
