// Numbers as people and spreadsheets write them, read and written without floating point.
#pragma once

#include <aliquot/amount.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace aliquot::cli {

__extension__ using Magnitude = unsigned __int128;

inline constexpr int most_places = 38;

constexpr Magnitude magnitude_of(Amount amount) {
    return amount < 0 ? -static_cast<Magnitude>(amount) : static_cast<Magnitude>(amount);
}

constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// The form of a number. It points into the text that was scanned.
struct WrittenNumber {
    std::string_view text;
    std::string_view digits;     // With the marks between them.
    std::string_view unit;       // A currency sign, "%" or nothing.
    std::uint64_t low_value = 0; // Of all the digits, modulo 2^64.
    std::size_t digit_count = 0;
    std::size_t places = 0;      // Digits after `mark`.
    char mark = 0;               // The decimal mark that the number shows or implies: '.', ',' or 0 for neither.
    bool mark_may_group = false; // As in 1,234, where `mark` may stand between thousands instead.
    bool negative = false;
    bool has_exponent = false;
};

// Takes 1,234.57 and 1.234,57 and 1 234,57 and 1'234.57 and 1,23,456 and .05, with a sign before or after or in the
// form of brackets, and a unit before or after. Returns false for anything else.
bool scan_number(std::string_view text, WrittenNumber& number);

// Whether it is a dash beside a currency sign, as the accounting format of a spreadsheet writes zero.
bool is_accounting_zero(std::string_view text);

// Whether a dash follows the decimal mark, as in 12,- for a round price. scan_number does not take that for a minus.
bool has_dash_for_places(std::string_view text);

// How many places the number needs, without its trailing zeros, if its `mark` is the decimal mark.
std::size_t needed_places(const WrittenNumber& number);

// The number times 10^places, if its `mark` is the decimal mark.
// Nothing if that has a fraction or is outside Amount. An exponent is ignored.
std::optional<Amount> scale_exactly(const WrittenNumber& number, int places);

// A whole number in plain digits with an optional sign. Otherwise throws a Refusal that ends with the advice.
Amount parse_integer(std::string_view text, std::string_view advice);

// A whole number of minor units.
Amount parse_amount(std::string_view text);

// Room enough for write_decimal, which may write past the end that it returns.
inline constexpr std::size_t longest_decimal = 64;

// Writes value / 10^places with exactly that many places, and returns the end.
char* write_decimal(char* out, Amount value, int places, char mark);

// The same with a point, as a string.
std::string format_decimal(Amount value, int places = 0);

} // namespace aliquot::cli
