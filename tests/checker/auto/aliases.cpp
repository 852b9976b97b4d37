// Aliases that depend on the order in which arguments are made. A `cover` that no input meets fails its function.
// options: --bounded-arguments --max-elements 4 --max-bytes 1
#include <assay/assay.hpp>

#include <cstddef>
#include <cstdlib>
#include <span>

struct Row {
    short cells[4];
};
struct Range {
    int low;
    int high;
};
struct Choice {
    int& chosen;
    Range& range;
};
struct Account {
    virtual ~Account() = default;
};
struct Savings : Account {};

// expect: frees_each failed: freed twice
void frees_each(long* first, long* second) {
    assay::assume(assay::can_write(first) && assay::can_write(second));
    std::free(first);
    std::free(second);
}

// expect: frees_each_once proved
void frees_each_once(long* first, long* second) {
    assay::assume(assay::can_write(first) && assay::can_write(second) && first != second);
    std::free(first);
    std::free(second);
}

// expect: reads_what_it_deleted failed: after it was freed
int reads_what_it_deleted(const int& value, Range* old) {
    assay::assume(assay::can_write(old));
    delete old;
    return value;
}

// expect: has_a_longer_array_later proved
void has_a_longer_array_later(std::span<int, 1> one, std::span<int, 6> six) {
    assay::cover(one.data() == &six[0]);
    assay::cover(one.data() == &six[5]);
}

// expect: has_a_longer_range_later proved bounded
void has_a_longer_range_later(const char* text, std::span<const char> letters) {
    assay::cover(letters.size() == 4 && text == &letters[3]);
}

// expect: may_be_a_member_array proved
void may_be_a_member_array(std::span<short, 2> pair, Row& row) { assay::cover(pair.data() == &row.cells[2]); }

// expect: may_lie_in_a_member_array proved bounded
void may_lie_in_a_member_array(Row& row, const short* from, std::size_t count) {
    assay::cover(count == 3 && from == &row.cells[1]);
}

// expect: may_be_the_derived_object proved
void may_be_the_derived_object(Account& account, Savings& savings) { assay::cover(&account == &savings); }

// expect: may_lie_in_a_later_member proved
void may_lie_in_a_later_member(Choice choice) { assay::cover(&choice.chosen == &choice.range.high); }
