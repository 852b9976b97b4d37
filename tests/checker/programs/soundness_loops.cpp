// Loop invariants, and the ways in which one could prove too much.
#include <assay/loops.hpp>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <vector>

// The element that the claims are about.
std::size_t chosen;

unsigned long sum_below(unsigned limit) {
    unsigned long sum = 0;
    for (unsigned count = 0; count < limit; ++count) sum += count;
    return sum;
}

ASSAY_LOOP(summing, "sum_below", 1, unsigned& limit, unsigned& count, unsigned long& sum) {
    loop.invariant(count <= limit && 2 * sum + count == 1UL * count * count);
    loop.decreases(limit - count);
}
ASSAY_LOOP(too_weak, "sum_below", 1, unsigned& count) { loop.invariant(count <= UINT_MAX); }
ASSAY_LOOP(false_at_first, "sum_below", 1, unsigned& count) { loop.invariant(count > 0); }
ASSAY_LOOP(not_kept, "sum_below", 1, unsigned& count) { loop.invariant(count < 1000); }
ASSAY_LOOP(rising, "sum_below", 1, unsigned& count) { loop.decreases(count); }
ASSAY_LOOP(changing, "sum_below", 1, unsigned long& sum) { loop.invariant((sum = 0) == 0); }
ASSAY_LOOP(assuming, "sum_below", 1, unsigned long& sum) { assay::assume(sum == 0); }

template <class... Invariant>
void check_sum() {
    assay::use<Invariant...>();
    const auto limit = assay::any<unsigned>();
    assay::check(2 * sum_below(limit) + limit == 1UL * limit * limit);
}

// expect: any_number_of_rounds proved
ASSAY_PROOF(any_number_of_rounds) { check_sum<summing>(); }
// expect: weak_invariant failed: a check is false
ASSAY_PROOF(weak_invariant) { check_sum<too_weak>(); }
// expect: unestablished failed: as the loop is entered
ASSAY_PROOF(unestablished) { check_sum<false_at_first>(); }
// expect: unpreserved failed: does not keep
ASSAY_PROOF(unpreserved) {
    assay::use<not_kept>();
    sum_below(assay::any<unsigned>());
}
// expect: rising_measure failed: does not decrease
ASSAY_PROOF(rising_measure) { check_sum<rising>(); }
// expect: invariant_with_effect failed: itself changes
ASSAY_PROOF(invariant_with_effect) { check_sum<changing>(); }
// expect: invariant_that_assumes failed
ASSAY_PROOF(invariant_that_assumes) { check_sum<assuming>(); }
// expect: two_invariants unsupported: two invariants
ASSAY_PROOF(two_invariants) { check_sum<summing, not_kept>(); }
// expect: unrolled_unless_used proved
ASSAY_PROOF(unrolled_unless_used) { assay::check(sum_below(4) == 6); }

unsigned count_up(unsigned start) {
    unsigned value = start;
    while (assay::any<bool>()) ++value;
    return value;
}

ASSAY_LOOP(never_falls, "count_up", 1, unsigned& value) { loop.invariant(value >= loop.on_entry(value)); }

// expect: true_only_without_wrap_around failed: does not keep
ASSAY_PROOF(true_only_without_wrap_around) {
    assay::use<never_falls>();
    assay::check(count_up(5) >= 5);
}

void fill(int* cells, std::size_t size, int value) {
    for (std::size_t index = 0; index < size; ++index) cells[index] = value;
}

ASSAY_LOOP(filling, "fill", 1, int*& cells, std::size_t& size, int& value, std::size_t& index) {
    loop.writes(cells, size);
    loop.invariant(index <= size && (chosen >= index || cells[chosen] == value));
    loop.decreases(size - index);
}
ASSAY_LOOP(first_cell_only, "fill", 1, int*& cells) { loop.writes(cells[0]); }
ASSAY_LOOP(says_nothing, "fill", 1, int*& cells, std::size_t& size) { loop.writes(cells, size); }

// expect: any_length proved
ASSAY_PROOF(any_length) {
    assay::use<filling>();
    const auto size = assay::any<std::size_t>();
    assay::assume(size < 1UL << 50);
    auto* cells = static_cast<int*>(std::malloc(size * sizeof(int)));
    chosen = assay::any<std::size_t>();
    fill(cells, size, 7);
    if (chosen < size) assay::check(cells[chosen] == 7);
}

// expect: contract_with_invariant proved
ASSAY_CONTRACT(contract_with_invariant, &fill, int* cells, std::size_t size, int value) {
    assay::use<filling>();
    call.writes(cells, size);
    call();
    call.ensures(chosen >= size || cells[chosen] == value);
}

// expect: frame_misses_elements failed: outside the loop's frame
ASSAY_PROOF(frame_misses_elements) {
    assay::use<first_cell_only>();
    int cells[3] = {};
    fill(cells, 3, 7);
    assay::check(cells[2] == 0);
}

// expect: every_element_is_forgotten failed: a check is false
ASSAY_PROOF(every_element_is_forgotten) {
    assay::use<says_nothing>();
    int cells[1000] = {};
    fill(cells, 1000, 7);
    assay::check(cells[999] == 0);
}

// expect: stays_uninitialised failed: uninitialised
ASSAY_PROOF(stays_uninitialised) {
    assay::use<says_nothing>();
    int cells[3];
    fill(cells, 3, 7);
    assay::check(cells[1] <= INT_MAX);
}

// expect: outside_the_frame_is_kept proved
ASSAY_PROOF(outside_the_frame_is_kept) {
    assay::use<says_nothing>();
    const auto size = assay::any<std::size_t>();
    assay::assume(size > 0);
    int* cells = assay::any_array<int>(size);
    const int last = cells[size - 1];
    fill(cells, size - 1, 7);
    assay::check(cells[size - 1] == last);
}

int free_on_the_way(int* cell) {
    for (int round = 0; round < 9; ++round) {
        if (round == 5) delete cell;
    }
    return *cell;
}

ASSAY_LOOP(forgets_free, "free_on_the_way", 1, int*& cell) { loop.writes(*cell); }

// expect: frame_misses_free failed: is freed, which the loop's frame
ASSAY_PROOF(frame_misses_free) {
    assay::use<forgets_free>();
    free_on_the_way(new int(1));
}

int tests_made;

int count_down(int left) {
    while (++tests_made, left-- > 0) {
    }
    return left;
}

ASSAY_LOOP(forgets_guard, "count_down", 1, int& left) { loop.invariant(left >= 0); }
ASSAY_LOOP(counting_down, "count_down", 1, int& left) {
    loop.writes(tests_made);
    loop.invariant(left >= 0 && left <= 50 && tests_made == 50 - left);
}

// expect: frame_misses_guard failed: `tests_made` is outside
ASSAY_PROOF(frame_misses_guard) {
    assay::use<forgets_guard>();
    count_down(50);
    assay::check(tests_made <= 1);
}

// expect: guard_has_its_effect proved
ASSAY_PROOF(guard_has_its_effect) {
    assay::use<counting_down>();
    assay::check(count_down(50) == -1 && tests_made == 51);
}

class Scanner {
public:
    bool finds(std::span<const int> values) const {
        bool found = false;
        for (const int value : values) {
            if (value < 0) continue;
            if (value == 1 << 30) throw std::range_error("too large");
            found = found || value == wanted;
        }
        return found;
    }

    int wanted;
};

ASSAY_LOOP(scanning, "Scanner::finds", 1, const Scanner& self, std::span<const int>& values, bool& found,
           std::span<const int>::iterator& range_position) {
    const auto done = static_cast<std::size_t>(range_position - values.begin());
    loop.invariant(done <= values.size() && (found || chosen >= done || values[chosen] != self.wanted));
}

// expect: range_for_with_exits proved
ASSAY_PROOF(range_for_with_exits) {
    assay::use<scanning>();
    const auto size = assay::any<std::size_t>();
    const std::span<const int> values(assay::any_array<int>(size), size);
    chosen = assay::any<std::size_t>();
    assay::assume(chosen < size && values[chosen] == 4);
    try {
        assay::check(Scanner{4}.finds(values));
    } catch (const std::range_error&) {
        tests_made = 1;
    }
}

int hop(int* first, int* second) {
    int* place = first;
    for (int round = 0; round < 2; ++round) place = second;
    return *place;
}

ASSAY_LOOP(hopping, "hop", 1, int*& place, int*& first, int*& second) {
    loop.invariant(place == first || place == second);
}

// expect: pointer_changes_object not-proved
ASSAY_PROOF(pointer_changes_object) {
    assay::use<hopping>();
    int first = 1;
    int second = 2;
    assay::check(hop(&first, &second) == 1);
}

unsigned long grid(unsigned rows, unsigned columns) {
    unsigned long cells = 0;
    for (unsigned row = 0; row < rows; ++row) {
        for (unsigned column = 0; column < columns; ++column) ++cells;
    }
    return cells;
}

ASSAY_LOOP(each_row, "grid", 1, unsigned& rows, unsigned& columns, unsigned& row, unsigned long& cells) {
    loop.invariant(row <= rows && cells == 1UL * row * columns);
}
ASSAY_LOOP(each_column, "grid", 2, unsigned& columns, unsigned& column, unsigned long& cells) {
    loop.invariant(column <= columns && cells == loop.on_entry(cells) + column);
}

// expect: nested proved
ASSAY_PROOF(nested) {
    assay::use<each_row, each_column>();
    const auto rows = assay::any<unsigned>();
    const auto columns = assay::any<unsigned>();
    assay::check(grid(rows, columns) == 1UL * rows * columns);
}

// expect: inner_invariant_in_unrolled_loop proved
ASSAY_PROOF(inner_invariant_in_unrolled_loop) {
    assay::use<each_column>();
    const auto columns = assay::any<unsigned>();
    assay::check(grid(3, columns) == 3UL * columns);
}

// expect: unrolled_loop_in_invariant proved
ASSAY_PROOF(unrolled_loop_in_invariant) {
    assay::use<each_row>();
    const auto rows = assay::any<unsigned>();
    assay::check(grid(rows, 3) == 3UL * rows);
}

void zero(int* first, int* last) {
    for (int* place = first; place < last; ++place) *place = 0;
}

ASSAY_LOOP(walking, "zero", 1, int*& first, int*& last, int*& place) {
    loop.writes(first, last - first);
    loop.invariant(first <= place && place <= last);
}

// expect: pointer_keeps_its_stride proved
ASSAY_PROOF(pointer_keeps_its_stride) {
    assay::use<walking>();
    const auto size = assay::any<std::size_t>();
    int* cells = assay::any_array<int>(size);
    zero(cells, cells + size);
}

// An invariant for the user's `fill` is not attached to the library's.
// expect: namesake_in_the_library proved
ASSAY_PROOF(namesake_in_the_library) {
    int cells[2];
    std::fill(cells, cells + 2, 3);
    assay::check(cells[1] == 3);
}
