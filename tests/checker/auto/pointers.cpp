// Each state of a pointer, and each kind of alias. A `cover` that no input meets would fail its function.
// options: --bounded-arguments
#include <assay/assay.hpp>

#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

struct Range {
    int low;
    int high;
};
struct Link {
    const int* target;
};
struct Node {
    int value;
    const Node* next;
};
struct Fixed {
    const int id;
    const int& limit;
};

// expect: has_each_state proved
void has_each_state(const int* pointer) {
    assay::cover(pointer == nullptr);
    assay::cover(pointer != nullptr && !assay::can_read(pointer));
    assay::cover(assay::can_read(pointer) && *pointer == -77);
}

// expect: has_each_state_within proved
void has_each_state_within(Link* const& link) {
    assay::assume(assay::can_write(link));
    assay::cover(link->target == nullptr);
    assay::cover(link->target != nullptr && !assay::can_read(link->target));
    assay::cover(assay::can_read(link->target) && *link->target == 5);
}

// expect: only_handles_the_address proved
bool only_handles_the_address(const Range* range) {
    return reinterpret_cast<std::uintptr_t>(range) % alignof(Range) == 0;
}

// expect: tests_only_for_null failed: out of the bounds
int tests_only_for_null(const Range* range) { return range == nullptr ? 0 : range->low; }

// expect: reads_a_second_element failed: out of the bounds
int reads_a_second_element(const int* first) {
    assay::assume(assay::can_read(first));
    return first[1];
}

// expect: needs_a_valid_pointer proved
static int needs_a_valid_pointer(const int* value) {
    assay::assume(assay::can_read(value));
    return *value;
}

// expect: breaks_a_precondition failed: a precondition is false
int breaks_a_precondition(const int* value) { return value == nullptr ? 0 : needs_a_valid_pointer(value); }

// expect: may_alias proved
void may_alias(int& a, const int* b, unsigned& c) {
    assay::cover(&a == b);
    assay::cover(assay::can_read(b) && &a != b);
    assay::cover(static_cast<void*>(&c) == &a && b == &a);
}

// expect: may_be_a_member proved
void may_be_a_member(const int& step, Range& range) {
    assay::cover(&step == &range.low);
    assay::cover(&step == &range.high);
}

// expect: shifts_by_its_own_member failed: assertion
void shifts_by_its_own_member(Range& range, const int& to) {
    const int wanted = to;
    range.low = 0;
    range.high = to;
    assert(range.high == wanted);
}

// expect: may_alias_within proved
void may_alias_within(Link a, Link b, int& c) {
    assay::cover(assay::can_read(a.target) && a.target == b.target);
    assay::cover(b.target == &c);
}

// expect: restricted proved
void restricted(int& __restrict a, int& __restrict b) {
    a = 1;
    b = 2;
    assert(a == 1);
}

// expect: unlike_types proved
void unlike_types(int& a, long& b) {
    a = 1;
    b = 2;
    assert(a == 1);
}

// expect: may_overlap proved bounded
void may_overlap(std::span<int> a, std::span<const int> b, const int& c) {
    const bool are_full = a.size() == 16 && b.size() == 16;
    assay::cover(are_full && a.data() == b.data());
    assay::cover(are_full && &a[15] == b.data());
    assay::cover(are_full && &b[15] == a.data());
    assay::cover(a.size() == 5 && &a[3] == &c);
}

// expect: copies_overlapping failed: overlap
void copies_overlapping(char* to, const char* from, std::size_t count) {
    if (count != 0) std::memcpy(to, from, count);
}

// expect: copies_apart proved bounded
void copies_apart(char* __restrict to, const char* __restrict from, std::size_t count) {
    if (count != 0) std::memcpy(to, from, count);
}

// expect: appends_its_own_element failed: after it was freed
void appends_its_own_element(std::vector<int>& list, const int& value) {
    assay::assume(list.size() < 3);
    list.reserve(4);
    list.push_back(value);
}

// expect: follows_a_list proved bounded
void follows_a_list(const Node& head) {
    assay::assume(assay::can_read(head.next) && assay::can_read(head.next->next));
    assay::cover(head.next->next->value == 3);
}

// expect: has_fixed_members proved
void has_fixed_members(Fixed fixed) { assay::cover(fixed.id == 3 && fixed.limit == 4); }

// expect: frees_its_argument proved
void frees_its_argument(Range* range) {
    assay::assume(range == nullptr || assay::can_write(range));
    std::free(range);
}

// expect: deletes_its_argument proved
void deletes_its_argument(Range* range) {
    assay::assume(assay::can_write(range));
    delete range;
}
