// The red-black tree under map and set. The header node's parent is the root, and its children are the two ends.
#include "primitives.hpp"

#include <set>

namespace {

using Node = std::_Rb_tree_node_base;
constexpr auto red = std::_S_red;
constexpr auto black = std::_S_black;

// Each step is written for one side, and serves for its mirror image.
struct Left;
struct Right {
    using Other = Left;
    static constexpr auto child = &Node::_M_right;
};
struct Left {
    using Other = Right;
    static constexpr auto child = &Node::_M_left;
};

bool is_red(const Node* node) { return node != nullptr && node->_M_color == red; }

// Only the header is red and its own grandparent, or has no parent.
bool is_header(const Node* node) {
    return node->_M_color == red && (node->_M_parent == nullptr || node->_M_parent->_M_parent == node);
}

template <class Side>
Node* outermost(Node* node) {
    while (node->*Side::child != nullptr) node = node->*Side::child;
    return node;
}

// The header, if there is no such node.
template <class Side>
Node* neighbour(Node* node) {
    if (node->*Side::child != nullptr) return outermost<typename Side::Other>(node->*Side::child);
    Node* parent = node->_M_parent;
    while (parent->_M_parent != node && parent->*Side::child == node) {
        node = parent;
        parent = node->_M_parent;
    }
    return parent;
}

// The replacement, which may be null, takes the node's place under its parent.
void replace(Node* node, Node* replacement, Node& header) {
    Node* parent = node->_M_parent;
    if (parent == &header) {
        header._M_parent = replacement;
    } else if (parent->_M_left == node) {
        parent->_M_left = replacement;
    } else {
        parent->_M_right = replacement;
    }
    if (replacement != nullptr) replacement->_M_parent = parent;
}

template <class Side>
void attach(Node* parent, Node* child) {
    parent->*Side::child = child;
    if (child != nullptr) child->_M_parent = parent;
}

// Moves the node down to that side.
template <class Side>
void rotate(Node* node, Node& header) {
    using Other = typename Side::Other;
    Node* risen = node->*Other::child;
    attach<Other>(node, risen->*Side::child);
    replace(node, risen, header);
    attach<Side>(risen, node);
}

// The node and its parent, a child on that side, are both red. Returns the node that may still clash, or null.
template <class Side>
Node* repair_red_pair(Node* node, Node& header) {
    using Other = typename Side::Other;
    Node* parent = node->_M_parent;
    Node* grandparent = parent->_M_parent;
    grandparent->_M_color = red;
    if (Node* uncle = grandparent->*Other::child; is_red(uncle)) {
        parent->_M_color = black;
        uncle->_M_color = black;
        return grandparent;
    }
    if (parent->*Other::child == node) {
        rotate<Side>(parent, header);
        parent = node;
    }
    parent->_M_color = black;
    rotate<Other>(grandparent, header);
    return nullptr;
}

// That side of the parent is one black node short. Returns whether the parent's whole subtree now is.
template <class Side>
bool repair_short_side(Node* parent, Node& header) {
    using Other = typename Side::Other;
    Node* sibling = parent->*Other::child;
    if (is_red(sibling)) {
        sibling->_M_color = black;
        parent->_M_color = red;
        rotate<Side>(parent, header);
        sibling = parent->*Other::child;
    }
    if (!is_red(sibling->*Other::child)) {
        sibling->_M_color = red;
        if (!is_red(sibling->*Side::child)) return true;
        rotate<Other>(sibling, header);
        sibling = parent->*Other::child;
    }
    sibling->_M_color = parent->_M_color;
    parent->_M_color = black;
    (sibling->*Other::child)->_M_color = black;
    rotate<Side>(parent, header);
    return false;
}

// The subtree at `node`, which may be null, has lost a black node.
void repair_after_erase(Node* node, Node* parent, Node& header) {
    while (parent != &header && !is_red(node)) {
        const bool goes_on = parent->_M_left == node ? repair_short_side<Left>(parent, header)
                                                     : repair_short_side<Right>(parent, header);
        if (!goes_on) return;
        node = parent;
        parent = node->_M_parent;
    }
    if (node != nullptr) node->_M_color = black;
}

} // namespace

namespace std {

Node* _Rb_tree_increment(Node* node) noexcept {
    if (is_header(node)) assay::runtime::fail("an iterator of a map or set is moved past the end");
    return neighbour<Right>(node);
}

Node* _Rb_tree_decrement(Node* node) noexcept {
    Node* previous = is_header(node) ? node->_M_right : neighbour<Left>(node);
    if (is_header(previous)) assay::runtime::fail("an iterator of a map or set is moved before the beginning");
    return previous;
}

const Node* _Rb_tree_increment(const Node* node) noexcept { return _Rb_tree_increment(const_cast<Node*>(node)); }

const Node* _Rb_tree_decrement(const Node* node) noexcept { return _Rb_tree_decrement(const_cast<Node*>(node)); }

void _Rb_tree_insert_and_rebalance(bool on_left, Node* node, Node* parent, Node& header) noexcept {
    node->_M_color = red;
    node->_M_parent = parent;
    node->_M_left = nullptr;
    node->_M_right = nullptr;
    if (parent == &header) {
        header._M_parent = header._M_left = header._M_right = node;
    } else if (on_left) {
        parent->_M_left = node;
        if (header._M_left == parent) header._M_left = node;
    } else {
        parent->_M_right = node;
        if (header._M_right == parent) header._M_right = node;
    }
    while (node != nullptr && node->_M_parent != &header && is_red(node->_M_parent)) {
        const bool parent_is_left = node->_M_parent->_M_parent->_M_left == node->_M_parent;
        node = parent_is_left ? repair_red_pair<Left>(node, header) : repair_red_pair<Right>(node, header);
    }
    header._M_parent->_M_color = black;
}

Node* _Rb_tree_rebalance_for_erase(Node* node, Node& header) noexcept {
    if (node == &header) assay::runtime::fail("the end of a map or set is erased");
    if (header._M_left == node) header._M_left = neighbour<Right>(node);
    if (header._M_right == node) header._M_right = neighbour<Left>(node);

    // A node with two children gives its place and colour to its successor, whose own place goes instead.
    Node* unlinked = node->_M_left != nullptr && node->_M_right != nullptr ? outermost<Left>(node->_M_right) : node;
    Node* child = unlinked->_M_left != nullptr ? unlinked->_M_left : unlinked->_M_right;
    Node* parent = unlinked->_M_parent;
    const bool loses_black = unlinked->_M_color == black;
    replace(unlinked, child, header);
    if (unlinked != node) {
        if (parent == node) parent = unlinked;
        attach<Left>(unlinked, node->_M_left);
        attach<Right>(unlinked, node->_M_right);
        replace(node, unlinked, header);
        unlinked->_M_color = node->_M_color;
    }
    if (loses_black) repair_after_erase(child, parent, header);
    return node;
}

unsigned _Rb_tree_black_count(const Node* node, const Node* root) noexcept {
    if (node == nullptr) return 0;
    return (node->_M_color == black ? 1 : 0) + (node == root ? 0 : _Rb_tree_black_count(node->_M_parent, root));
}

} // namespace std
