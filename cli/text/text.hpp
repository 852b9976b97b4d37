// Text as people type it, and as it is safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

inline constexpr std::string_view byte_order_mark = "\ufeff";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// The length of the space, tab, no-break space or byte-order mark that the text starts with, or 0.
std::size_t leading_blank(std::string_view text);

std::string_view trim_blanks(std::string_view text);

// Without blanks at either end.
inline std::string_view trim(std::string_view text) {
    const auto is_visible_ascii = [](char byte) { return static_cast<signed char>(byte) > ' '; };
    return !text.empty() && is_visible_ascii(text.front()) && is_visible_ascii(text.back()) ? text : trim_blanks(text);
}

// In quotes, escaped and shortened, so that binary input cannot garble a terminal.
std::string quote(std::string_view text, std::size_t longest = 48);

// Such as "1 row" or "2 rows".
std::string count_of(std::size_t count, std::string_view noun);

// The pieces between commas, trimmed.
std::vector<std::string_view> split_list(std::string_view text);

// A key under which names match whatever their letter case, spaces and underscores.
std::wstring fold_name(std::string_view name);

bool is_utf8(std::string_view text);

// Throws a Refusal if the text has a NUL byte.
void require_text(std::string_view text);

} // namespace aliquot::cli
