#include "text/number.hpp"

#include "text/currency.hpp"
#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstring>

namespace aliquot::cli {
namespace {

constexpr std::size_t digits_in_64_bits = 18; // Below 2^63.

constexpr auto powers_of_ten = [] {
    std::array<std::uint64_t, digits_in_64_bits + 1> powers{1};
    for (std::size_t exponent = 1; exponent < powers.size(); ++exponent) {
        powers[exponent] = powers[exponent - 1] * 10;
    }
    return powers;
}();

constexpr std::array<std::string_view, 3> minus_signs{"-", "−", "–"};

constexpr bool is_mark(char byte) { return byte == '.' || byte == ','; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    text.remove_suffix(found ? suffix.size() : 0);
    return found;
}

std::size_t take_digits(std::string_view& text, WrittenNumber& number) {
    std::size_t count = 0;
    std::uint64_t value = number.low_value;
    for (; count < text.size() && is_digit(text[count]); ++count) {
        value = value * 10 + static_cast<unsigned>(text[count] - '0');
    }
    text.remove_prefix(count);
    number.low_value = value;
    number.digit_count += count;
    return count;
}

// A mark, or a blank or apostrophe before a digit, which both come back as a space. 0 if there is none.
char take_separator(std::string_view& text) {
    if (text.empty()) {
        return 0;
    }
    if (const char first = text.front(); is_mark(first)) {
        text.remove_prefix(1);
        return first;
    }
    std::string_view rest = text;
    if (!take_prefix(rest, "'") && !take_prefix(rest, "’") && !rest.starts_with('\t')) {
        rest.remove_prefix(leading_blank(rest));
    }
    if (rest.empty() || !is_digit(rest.front())) {
        return 0;
    }
    text = rest;
    return ' ';
}

// Takes the digits and the separators among them from the start of the text.
bool take_figures(std::string_view& text, WrittenNumber& number) {
    const std::string_view start = text;
    const std::size_t lead = take_digits(text, number);
    const bool may_lead_groups = lead >= 1 && lead <= 3 && start.front() != '0';
    const char first = take_separator(text);
    std::size_t run = take_digits(text, number);
    char next = take_separator(text);
    if (next == 0 && first != ' ') {
        number.mark = first;
        number.places = run;
        number.mark_may_group = may_lead_groups && run == 3;
    } else {
        // Thousands come in threes, or in India in twos before the last three.
        const std::size_t inner_run = run == 2 && lead <= 2 ? 2 : 3;
        for (; next == first && run == inner_run; next = take_separator(text)) {
            run = take_digits(text, number);
        }
        if (!may_lead_groups || run != 3 || next == first || next == ' ') {
            return false;
        }
        number.mark = first == ' ' ? next : other_mark(first);
        number.places = next == 0 ? 0 : take_digits(text, number);
    }
    number.digits = start.substr(0, start.size() - text.size());
    return number.digit_count > 0;
}

bool take_exponent(std::string_view& text) {
    std::string_view rest = text;
    if (!take_prefix(rest, "E") && !take_prefix(rest, "e")) {
        return false;
    }
    rest.remove_prefix(rest.starts_with('+') || rest.starts_with('-') ? 1 : 0);
    WrittenNumber exponent;
    if (take_digits(rest, exponent) == 0) {
        return false;
    }
    text = rest;
    return true;
}

// Reads what stands before and after the figures: at most one sign or pair of brackets, and at most one unit.
bool read_surroundings(std::string_view before, std::string_view after, WrittenNumber& number) {
    int signs = 0;
    const auto take_sign = [&](std::string_view& side, std::string_view sign) {
        side = trim(side);
        const bool found = take_prefix(side, sign) || take_suffix(side, sign);
        signs += found ? 1 : 0;
        return found;
    };
    number.negative = take_sign(before, "(");
    if (number.negative && !take_sign(after, ")")) {
        return false;
    }
    signs /= 2;
    take_sign(before, "+");
    for (const std::string_view minus : minus_signs) {
        number.negative |= take_sign(before, minus);
        number.negative |= take_sign(after, minus);
    }
    before = trim(before);
    after = trim(after);
    number.unit = before.empty() ? after : before;
    const bool known_unit = number.unit.empty() || after == "%" || is_currency_sign(number.unit);
    return signs <= 1 && (before.empty() || after.empty()) && known_unit;
}

// Where the figures start. A point before a digit belongs to them, unless it may end a sign, as in Rs.50, S/.50
// and ₹.50.
std::size_t start_of_figures(std::string_view text) {
    const auto start = static_cast<std::size_t>(std::ranges::find_if(text, is_digit) - text.begin());
    if (start == 0 || !is_mark(text[start - 1])) {
        return start;
    }
    const std::string_view sign = text.substr(0, start - 1);
    const bool ends_word = !sign.empty() && std::isalpha(static_cast<unsigned char>(sign.back())) != 0;
    return ends_word || sign.ends_with('/') || sign.ends_with("₹") ? start : start - 1;
}

std::optional<Amount> scale_digit_by_digit(const WrittenNumber& number, std::size_t places) {
    const std::size_t kept = number.digit_count - number.places + places;
    const Magnitude limit = (Magnitude{1} << 127) - (number.negative ? 0 : 1);
    Magnitude value = 0;
    std::size_t position = 0;
    const auto append = [&](unsigned digit) {
        if (position++ >= kept) {
            return digit == 0;
        }
        const bool fits = value <= (limit - digit) / 10;
        value = value * 10 + digit;
        return fits;
    };
    for (const char byte : number.digits) {
        if (is_digit(byte) && !append(static_cast<unsigned>(byte - '0'))) {
            return std::nullopt;
        }
    }
    while (position < kept) {
        if (!append(0)) {
            return std::nullopt;
        }
    }
    return static_cast<Amount>(number.negative ? -value : value);
}

// The eight decimal digits of a value below 10^8, as bytes of 0 to 9 with the highest in the lowest byte. Each step
// divides every lane at once, by multiplying.
std::uint64_t eight_digits(std::uint64_t value) {
    const std::uint64_t fours = value / 10'000 | value % 10'000 << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x7f'0000'007f;
    const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000f'000f'000f'000f;
    return tens | (twos - tens * 10) << 8;
}

} // namespace

bool scan_number(std::string_view text, WrittenNumber& number) {
    text = trim(text);
    number = {};
    number.text = text;
    number.negative = text.starts_with('-');
    std::string_view rest = text.substr(number.negative ? 1 : 0);
    const bool starts_plainly = !rest.empty() && is_digit(rest.front());
    if (!starts_plainly) {
        rest = text.substr(start_of_figures(text));
    }
    const std::string_view before = text.substr(0, text.size() - rest.size());
    if (!take_figures(rest, number)) {
        return false;
    }
    if (starts_plainly && rest.empty()) {
        return true;
    }
    number.has_exponent = take_exponent(rest);
    return read_surroundings(before, rest, number) && !(number.negative && has_dash_for_places(text));
}

bool is_accounting_zero(std::string_view text) {
    text = trim(text);
    return (take_prefix(text, "-") || take_suffix(text, "-")) && !text.empty() && is_currency_sign(trim(text));
}

bool has_dash_for_places(std::string_view text) {
    const std::size_t last_digit = text.find_last_of("0123456789");
    const std::string_view rest = text.substr(last_digit + 1);
    return last_digit != std::string_view::npos && !rest.empty() && is_mark(rest.front()) &&
           std::ranges::any_of(minus_signs, [&](auto dash) { return trim(rest.substr(1)).starts_with(dash); });
}

std::size_t needed_places(const WrittenNumber& number) {
    return number.digits.substr(number.digits.size() - number.places).find_last_not_of('0') + 1;
}

std::optional<Amount> scale_exactly(const WrittenNumber& number, int places) {
    const auto wanted_places = static_cast<std::size_t>(places);
    if (number.places > wanted_places || number.digit_count + wanted_places - number.places > digits_in_64_bits) {
        return scale_digit_by_digit(number, wanted_places);
    }
    const auto value = static_cast<std::int64_t>(number.low_value * powers_of_ten[wanted_places - number.places]);
    return number.negative ? -value : value;
}

Amount parse_integer(std::string_view text, std::string_view advice) {
    WrittenNumber number;
    const bool scanned = scan_number(text, number);
    const std::size_t signs = number.text.starts_with('-') || number.text.starts_with('+') ? 1 : 0;
    if (!scanned || number.digit_count + signs != number.text.size()) {
        throw Refusal(fmt::format("{} is not a whole number; {}", quote(number.text), advice));
    }
    if (const auto value = scale_exactly(number, 0)) {
        return *value;
    }
    throw Refusal(fmt::format("{} is outside the range -2^127 to 2^127 - 1", quote(number.text)));
}

Amount parse_amount(std::string_view text) {
    return parse_integer(text, "write minor units in plain digits, such as 123450 for 1,234.50");
}

char* write_decimal(char* out, Amount value, int places, char mark) {
    const Magnitude magnitude = magnitude_of(value);
    *out = '-';
    out += value < 0 ? 1 : 0;
    char* end = nullptr;
    if (std::endian::native == std::endian::little && magnitude < powers_of_ten[8] && places < 8) {
        // No branch depends on the length of the number, which a processor cannot predict.
        const std::uint64_t digits = eight_digits(static_cast<std::uint64_t>(magnitude));
        const int zeros = std::min(std::countr_zero(digits) / 8, 7 - places);
        const std::uint64_t text = digits | 0x3030'3030'3030'3030;
        const std::uint64_t whole = text >> 8 * zeros;
        const std::uint64_t fraction = text >> 8 * (7 - places) >> 8;
        end = out + 8 - zeros;
        std::memcpy(out, &whole, sizeof whole);
        std::memcpy(end - places + 1, &fraction, sizeof fraction);
    } else {
        end = fmt::format_to(out, "{:0{}}", magnitude, places + 1);
        std::copy_backward(end - places, end, end + 1);
    }
    end[-places] = mark;
    return places == 0 ? end : end + 1;
}

std::string format_decimal(Amount value, int places) {
    std::array<char, longest_decimal> text{};
    return {text.data(), write_decimal(text.data(), value, places, '.')};
}

} // namespace aliquot::cli
