// Bounds, null, alignment, constants and unrelated pointers. Each fault has a sound twin.
#include <assay/assay.hpp>

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>

using assay::any;
using assay::assume;
using assay::check;

// Passing a scalar reads it.
template <class T>
void use(T) {}

std::size_t any_up_to(std::size_t most) {
    const auto value = any<std::size_t>();
    assume(value <= most);
    return value;
}

int read_at(const int* values, std::size_t index) { return values[index]; }

// expect: read_past_the_end failed
ASSAY_PROOF(read_past_the_end) {
    const int values[3]{};
    read_at(values, any_up_to(3));
}

// expect: read_within proved
ASSAY_PROOF(read_within) {
    const int values[3]{};
    check(read_at(values, any_up_to(2)) == 0);
}

// expect: pointer_leaves_and_returns failed
ASSAY_PROOF(pointer_leaves_and_returns) {
    int values[3]{};
    int* start = values;
    const auto step = any_up_to(4);
    use(*(start + step - step));
}

// expect: pointer_goes_to_the_end_and_returns proved
ASSAY_PROOF(pointer_goes_to_the_end_and_returns) {
    int values[3]{};
    int* start = values;
    const auto step = any_up_to(3);
    use(*(start + step - step));
}

// expect: offset_wraps_at_48_bits failed
ASSAY_PROOF(offset_wraps_at_48_bits) {
    const int value = 0;
    read_at(&value, any_up_to(1) << 46);
}

// expect: index_times_size_wraps failed
ASSAY_PROOF(index_times_size_wraps) {
    const int value = 0;
    read_at(&value, any_up_to(1) << 62);
}

// expect: unsigned_index_wraps_at_64_bits failed
ASSAY_PROOF(unsigned_index_wraps_at_64_bits) {
    const int values[2]{};
    read_at(values + 1, any_up_to(1) - 1);
}

// expect: unsigned_step_back_wraps failed
ASSAY_PROOF(unsigned_step_back_wraps) {
    const char bytes[2]{};
    const char* start = bytes;
    use(*(start - (any_up_to(1) - 1)));
}

// expect: wide_index_is_not_truncated failed
ASSAY_PROOF(wide_index_is_not_truncated) {
    const int value = 0;
    const int* start = &value;
    use(start[__int128_t{any<bool>()} << 64]);
}

// expect: signed_index_steps_back proved
ASSAY_PROOF(signed_index_steps_back) {
    const int values[2]{};
    const int* middle = values + 1;
    use(middle[int(any_up_to(1)) - 1]);
}

int global = 0;

// expect: constant_address_is_out_of_bounds failed
ASSAY_PROOF(constant_address_is_out_of_bounds) { use(&global + 2); }

// expect: constant_address_is_the_end proved
ASSAY_PROOF(constant_address_is_the_end) { use(&global + 1); }

struct Entry {
    int amount;
    int get() const { return amount; }
};

struct Account {
    int limits[2];
    Entry entries[2];
    int balance;
};

// expect: member_array_is_read_past failed
ASSAY_PROOF(member_array_is_read_past) {
    Account account{};
    use(account.limits[any_up_to(2)]);
}

// expect: member_array_is_incremented_past failed
ASSAY_PROOF(member_array_is_incremented_past) {
    Account account{};
    ++account.limits[any_up_to(2)];
}

// expect: member_array_of_structs_is_assigned_past failed
ASSAY_PROOF(member_array_of_structs_is_assigned_past) {
    Account account{};
    account.entries[any_up_to(2)] = Entry{1};
}

// expect: member_array_of_structs_is_called_past failed
ASSAY_PROOF(member_array_of_structs_is_called_past) {
    Account account{};
    use(account.entries[any_up_to(2)].get());
}

// expect: member_arrays_are_used_within proved
ASSAY_PROOF(member_arrays_are_used_within) {
    Account account{};
    ++account.limits[any_up_to(1)];
    account.entries[any_up_to(1)] = Entry{1};
    check(account.entries[any_up_to(1)].get() <= 1 && account.balance == 0);
    use(&account.limits[2]);
}

// expect: row_is_read_past failed
ASSAY_PROOF(row_is_read_past) {
    const int grid[2][2]{};
    use(grid[0][any_up_to(2)]);
}

// expect: rows_are_read_within proved
ASSAY_PROOF(rows_are_read_within) {
    const int grid[2][2]{};
    use(grid[any_up_to(1)][any_up_to(1)]);
}

// expect: null_is_read failed
ASSAY_PROOF(null_is_read) { read_at(any<bool>() ? &global : nullptr, 0); }

// expect: member_of_null_is_named failed
ASSAY_PROOF(member_of_null_is_named) {
    Account account{};
    Account* chosen = any<bool>() ? &account : nullptr;
    use(&chosen->balance);
}

// expect: null_is_tested_first proved
ASSAY_PROOF(null_is_tested_first) {
    const int* chosen = any<bool>() ? &global : nullptr;
    if (chosen != nullptr) read_at(chosen, 0);
}

void read_at_byte(std::size_t offset) {
    const int values[3]{};
    use(*reinterpret_cast<const int*>(reinterpret_cast<const char*>(values) + offset));
}

// expect: read_is_misaligned failed
ASSAY_PROOF(read_is_misaligned) { read_at_byte(2 * any_up_to(2)); }

// expect: read_is_aligned proved
ASSAY_PROOF(read_is_aligned) { read_at_byte(4 * any_up_to(2)); }

// expect: memcpy_overlaps failed
ASSAY_PROOF(memcpy_overlaps) {
    char bytes[8]{};
    std::memcpy(bytes + 4, bytes, any_up_to(4));
    std::memcpy(bytes + 3, bytes, any_up_to(4));
}

// expect: memcpy_onto_itself failed
ASSAY_PROOF(memcpy_onto_itself) {
    char bytes[8]{};
    std::memcpy(bytes + 4 * any_up_to(1), bytes, 4);
}

// expect: copies_do_not_overlap proved
ASSAY_PROOF(copies_do_not_overlap) {
    char bytes[8]{};
    std::memcpy(bytes + 4, bytes, any_up_to(4));
    std::memmove(bytes + 3, bytes, any_up_to(4));
}

// expect: struct_is_assigned_to_itself proved
ASSAY_PROOF(struct_is_assigned_to_itself) {
    Account account{};
    const Account& same = account;
    account = same;
}

const int constant = 1;

void overwrite(const int& value) { const_cast<int&>(value) = 2; }

// expect: constant_is_written failed
ASSAY_PROOF(constant_is_written) { overwrite(any<bool>() ? constant : global); }

// expect: string_literal_is_written failed
ASSAY_PROOF(string_literal_is_written) { *const_cast<char*>("a") = 'b'; }

// expect: variable_is_written_through_const proved
ASSAY_PROOF(variable_is_written_through_const) {
    overwrite(global);
    check(global == 2);
}

// expect: unrelated_pointers_are_ordered failed
ASSAY_PROOF(unrelated_pointers_are_ordered) {
    int first[2];
    int second[2];
    use(first + 0 < (any<bool>() ? first : second) + 1);
}

// expect: unrelated_pointers_are_subtracted failed
ASSAY_PROOF(unrelated_pointers_are_subtracted) {
    int first[2];
    int second[2];
    use((any<bool>() ? first : second) - first);
}

// expect: related_pointers_are_ordered_and_subtracted proved
ASSAY_PROOF(related_pointers_are_ordered_and_subtracted) {
    int values[2];
    const int* later = values + any_up_to(2);
    check(later >= values && later - values <= 2);
}

// expect: unrelated_pointers_have_a_total_order proved
ASSAY_PROOF(unrelated_pointers_have_a_total_order) {
    int first;
    int second;
    check(std::less<int*>{}(&first, &second) != std::less<int*>{}(&second, &first));
}

// expect: no_order_of_objects_is_promised failed
ASSAY_PROOF(no_order_of_objects_is_promised) {
    int first;
    int second;
    check(std::less<int*>{}(&first, &second));
}

// expect: one_object_may_follow_another failed
ASSAY_PROOF(one_object_may_follow_another) {
    int first;
    int second;
    check(&first + 1 != &second);
}

// expect: span_is_indexed_past failed
ASSAY_PROOF(span_is_indexed_past) {
    int values[4]{};
    use(std::span(values).first(2)[any_up_to(2)]);
}

// expect: span_is_indexed_within proved
ASSAY_PROOF(span_is_indexed_within) {
    int values[4]{};
    use(std::span(values).first(2)[any_up_to(1)]);
}

// expect: empty_optional_is_read failed
ASSAY_PROOF(empty_optional_is_read) {
    std::optional<int> value = 1;
    if (any<bool>()) value.reset();
    use(*value);
}

// expect: optional_is_tested_first proved
ASSAY_PROOF(optional_is_tested_first) {
    std::optional<int> value = 1;
    if (any<bool>()) value.reset();
    if (value) use(*value);
}

// expect: constant_local_is_written failed
ASSAY_PROOF(constant_local_is_written) {
    const int local = any<int>();
    overwrite(local);
}

// expect: constant_with_a_mutable_member_is_written proved
ASSAY_PROOF(constant_with_a_mutable_member_is_written) {
    struct Cache {
        mutable int hits;
    };
    const Cache cache{any<int>()};
    cache.hits = 0;
}

// expect: member_array_is_read_past_through_a_pointer failed
ASSAY_PROOF(member_array_is_read_past_through_a_pointer) {
    const Account account{};
    read_at(account.limits, any_up_to(2));
}

// expect: member_array_is_filled_past failed
ASSAY_PROOF(member_array_is_filled_past) {
    Account account{};
    std::memset(account.limits, 1, any_up_to(sizeof account.limits + 1));
}

// expect: pointer_to_a_member_array_is_used_within proved
ASSAY_PROOF(pointer_to_a_member_array_is_used_within) {
    Account account{};
    std::memset(account.limits, 0, sizeof account.limits);
    check(read_at(account.limits, any_up_to(1)) == 0 && static_cast<void*>(account.limits) == &account);
}
