// Harnesses for other targets. Each name starts with its verdict there: `narrow` ones fail only with pointers of 32
// bits, and `unsupported` ones use what is modelled for x86-64 alone.
#include <assay/assay.hpp>

#include <array>
#include <cassert>
#include <climits>
#include <cstdint>
#include <span>

using assay::any;
using assay::check;

namespace {

struct Record {
    int first[2];
    int second;
    const int* link;
};

int table[4] = {1, 2, 3, 4};
int* const into_table = &table[2];

int twice(int value) { return 2 * value; }
int thrice(int value) { return 3 * value; }

int sum(std::span<const int> values) {
    int total = 0;
    for (const int value : values) total += value;
    return total;
}

int count_arguments(int count, ...) { return count; }

} // namespace

ASSAY_PROOF(proved_pointers_survive_memory) {
    Record records[2] = {{{1, 2}, 3, table}, {{4, 5}, 6, into_table}};
    const Record copy = records[any<bool>() ? 1 : 0];
    check(*copy.link == copy.second / 3 * 2 - 1 && (copy.link - table) % 2 == 0);
    check(into_table - 2 == table && into_table[-1] == 2 && table - into_table == -2 && table < into_table);
}

ASSAY_PROOF(proved_spans_and_function_pointers) {
    const auto length = any<std::size_t>();
    assay::assume(length <= 4);
    int (*const scale)(int) = any<bool>() ? twice : thrice;
    check(scale(sum({table, length})) <= 30);
    assay::cover(scale(sum({table, length})) == 30);
}

ASSAY_PROOF(proved_addresses_are_aligned_apart_and_do_not_wrap) {
    std::array<std::int32_t, 4> left{};
    std::array<std::int32_t, 4> right{};
    const auto start = reinterpret_cast<std::uintptr_t>(left.data());
    const auto other = reinterpret_cast<std::uintptr_t>(right.data());
    check(start % 4 == 0 && start + 16 > start && (start + 16 <= other || other + 16 <= start));
    *reinterpret_cast<std::int32_t*>(start + 4) = 7; // NOLINT(performance-no-int-to-ptr)
    check(left[1] == 7);
}

ASSAY_PROOF(proved_array_of_any_length) {
    const auto length = any<std::size_t>();
    const auto index = any<std::size_t>();
    int* const values = assay::any_array<int>(length);
    assay::assume(index < length);
    values[index] = 5;
    check(values[index] == 5 && assay::can_read(values, length) && !assay::can_read(values + length));
}

ASSAY_PROOF(narrow_size_wraps) { check(std::size_t{any<std::uint32_t>()} + 1 != 0); }

ASSAY_PROOF(narrow_long_overflows) { check(long{any<std::int32_t>()} + 1 != LONG_MIN); }

ASSAY_PROOF(narrow_layout) { check(sizeof(Record) == 24); }

ASSAY_PROOF(failed_address_may_be_high) {
    int local = 0;
    check(reinterpret_cast<std::uintptr_t>(&local) < 0xffff'0000U);
}

ASSAY_PROOF(failed_read_past_the_end) { check(sum({table, 5}) != 0); }

ASSAY_PROOF(failed_offset_that_wraps_to_the_start) {
    const std::size_t index = any<bool>() ? 0 : std::size_t{1} << 30;
    check(*(table + index) == 1);
}

ASSAY_PROOF(failed_index_that_is_cut_down) {
    const std::uint64_t index = any<bool>() ? 0 : std::uint64_t{1} << 32;
    const int* const start = table;
    check(start[index] == 1);
}

ASSAY_PROOF(failed_member_array_through_memory) {
    Record record{{1, 2}, 3, nullptr};
    record.link = record.first;
    const Record copy = record;
    check(copy.link[2] == 3);
}

ASSAY_PROOF(failed_dangling_pointer) {
    Record record{};
    {
        const int local = 1;
        record.link = &local;
    }
    check(*record.link == 1);
}

ASSAY_PROOF(failed_null_pointer) {
    const Record record{{}, 0, any<bool>() ? table : nullptr};
    check(*record.link == 1);
}

ASSAY_PROOF(failed_index_past_a_span) { check(std::span(table, 2)[2] == 3); }

ASSAY_PROOF(failed_assert) { assert(any<int>() != 7); }

ASSAY_PROOF(unsupported_variable_arguments) { check(count_arguments(1, 2) == 1); }

ASSAY_PROOF(unsupported_allocation) { delete new int; }

ASSAY_PROOF(unsupported_floating_point) {
    double half = 0.5;
    check(half + half == 1);
}

#ifdef __aarch64__
#include <arm_neon.h>

ASSAY_PROOF(proved_neon_multiplies_without_signs) {
    const auto value = any<std::uint32_t>();
    const uint64x2_t product = vmull_u32(uint32x2_t{value, 3}, uint32x2_t{0xffff'ffff, value});
    check(product[0] == (std::uint64_t{value} << 32) - value && product[1] == std::uint64_t{value} * 3);
}
#endif
