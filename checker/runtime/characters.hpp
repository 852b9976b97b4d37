// The classes of characters in the "C" locale, as comparisons: a table is slow for symbolic characters.
#pragma once

namespace assay::runtime {

constexpr bool is_between(int value, int low, int high) { return unsigned(value) - low <= unsigned(high - low); }
constexpr bool is_upper(int value) { return is_between(value, 'A', 'Z'); }
constexpr bool is_lower(int value) { return is_between(value, 'a', 'z'); }
constexpr bool is_digit(int value) { return is_between(value, '0', '9'); }
constexpr bool is_space(int value) { return value == ' ' || is_between(value, '\t', '\r'); }
constexpr int to_lower(int value) { return is_upper(value) ? value - 'A' + 'a' : value; }
constexpr int to_upper(int value) { return is_lower(value) ? value - 'a' + 'A' : value; }

// 36 for anything that is a digit in no base.
constexpr int digit_value(int value) {
    if (is_digit(value)) return value - '0';
    return is_lower(to_lower(value)) ? to_lower(value) - 'a' + 10 : 36;
}

} // namespace assay::runtime
