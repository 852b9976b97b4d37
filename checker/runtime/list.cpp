// The links of std::list: a ring that runs through a header node.
#include <list>

namespace std::__detail {
namespace {

void link(_List_node_base* first, _List_node_base* second) {
    first->_M_next = second;
    second->_M_prev = first;
}

// Makes `header` that of the nodes which `old_links` had while it stood at `old_header`.
void adopt(_List_node_base& header, const _List_node_base& old_links, const _List_node_base& old_header) {
    if (old_links._M_next == &old_header) return link(&header, &header);
    link(&header, old_links._M_next);
    link(old_links._M_prev, &header);
}

} // namespace

void _List_node_base::swap(_List_node_base& first, _List_node_base& second) noexcept {
    const _List_node_base first_links = first;
    const _List_node_base second_links = second;
    adopt(first, second_links, second);
    adopt(second, first_links, first);
}

void _List_node_base::_M_transfer(_List_node_base* first, _List_node_base* last) noexcept {
    __glibcxx_assert(first != last);
    if (this == last) return;
    _List_node_base* last_moved = last->_M_prev;
    link(first->_M_prev, last);
    link(_M_prev, first);
    link(last_moved, this);
}

void _List_node_base::_M_reverse() noexcept {
    _List_node_base* node = this;
    do {
        _List_node_base* next = node->_M_next;
        node->_M_next = node->_M_prev;
        node->_M_prev = next;
        node = next;
    } while (node != this);
}

void _List_node_base::_M_hook(_List_node_base* position) noexcept {
    link(position->_M_prev, this);
    link(this, position);
}

void _List_node_base::_M_unhook() noexcept { link(_M_prev, _M_next); }

} // namespace std::__detail
