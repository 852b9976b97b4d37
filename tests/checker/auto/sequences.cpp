// Spans, strings, containers and the conventions of C.
// options: --bounded-arguments
#include <assay/assay.hpp>

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct Entry {
    bool is_paid;
    std::int16_t amount;
};
struct Buffer {
    const std::uint8_t* data;
    std::size_t size;
};

// expect: has_each_length proved bounded
void has_each_length(std::span<const std::uint32_t> words) {
    assay::check(words.size() <= 16);
    assay::cover(words.empty() && words.data() == nullptr);
    assay::cover(words.empty() && words.data() != nullptr);
    bool counts_up = words.size() == 16;
    for (std::size_t index = 0; index < words.size(); ++index) counts_up &= words[index] == 1000 + index;
    assay::cover(counts_up);
}

// expect: reads_past_the_length failed: the bounds
int reads_past_the_length(std::span<const Entry> entries) { return entries.size() == 3 ? entries.data()[3].amount : 0; }

// expect: has_a_fixed_extent proved
void has_a_fixed_extent(std::span<Entry, 20> entries) { assay::cover(entries[19].amount == -2); }

// expect: holds_any_bytes proved bounded
void holds_any_bytes(std::string_view text) {
    assay::check(text.size() <= 8);
    assay::cover(text.empty());
    assay::cover(text.starts_with("\xe2\x82\xac"));
    assay::cover(text == std::string_view("\xff\0abcdef", 8));
}

// expect: owns_its_text proved bounded
void owns_its_text(const std::string& text) {
    assay::check(text.c_str()[text.size()] == '\0');
    assay::cover(text == "12345678");
}

// expect: owns_its_elements proved bounded
void owns_its_elements(std::vector<Entry> entries) {
    assay::cover(entries.empty());
    assay::cover(entries.size() == 16 && entries.back().amount == 9);
}

// expect: is_a_c_string proved bounded
void is_a_c_string(const char* text) {
    assay::cover(std::strlen(text) == 0);
    assay::cover(std::strlen(text) == 8);
}

// expect: skips_the_terminator failed: out of the bounds
char skips_the_terminator(const char* text) { return text[1]; }

// expect: has_a_length proved bounded
unsigned has_a_length(const std::uint8_t* bytes, int count) {
    assay::cover(count == 16);
    unsigned sum = 0;
    for (int index = 0; index < count; ++index) sum += bytes[index];
    return sum;
}

// expect: goes_one_too_far failed: out of the bounds
int goes_one_too_far(const int* values, std::size_t count) { return count == 16 ? values[count] : 0; }

// expect: is_no_length failed: overflows
void is_no_length(int* total, int n) {
    assay::assume(assay::can_write(total) && *total == 1);
    *total += n;
}

// expect: takes_a_discount proved
void takes_a_discount(const int* prices, int discount) { assay::cover(prices + 0 == nullptr && discount == 100); }

// expect: has_a_written_list proved bounded
void has_a_written_list(std::initializer_list<int> list) { assay::cover(list.size() == 2 && list.begin()[1] == 7); }

// expect: has_a_length_within proved bounded
int has_a_length_within(Buffer buffer) { return buffer.size == 0 ? 0 : buffer.data[buffer.size - 1]; }

// expect: is_a_range proved bounded
bool is_a_range(const short*& next, const short* end) {
    assay::cover(end - next == 16);
    while (next != end && *next != 0) ++next;
    return next == end;
}

// expect: is_written_as_an_array proved
int is_written_as_an_array(const int cells[4]) { return cells[3]; }

// expect: has_library_types proved
void has_library_types(std::optional<const int*> maybe, std::variant<bool, Entry> either, std::unique_ptr<Entry> owner,
                       std::pair<int, std::array<bool, 2>> both) {
    assay::cover(!maybe && !owner && either.index() == 0);
    assay::cover(maybe && *maybe == nullptr && owner && owner->amount == 4 && either.index() == 1 && both.second[1]);
}
