#include "text/text.hpp"

#include "text/refusal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cwchar>
#include <cwctype>

namespace aliquot::cli {
namespace {

// The last three are the no-break, narrow no-break and thin spaces, which locales put between thousands.
constexpr std::array<std::string_view, 6> blanks{" ", "\t", byte_order_mark, "\u00a0", "\u202f", "\u2009"};

std::size_t trailing_blank(std::string_view text) {
    const auto* const found = std::ranges::find_if(blanks, [&](auto blank) { return text.ends_with(blank); });
    return found == blanks.end() ? 0 : found->size();
}

} // namespace

std::size_t leading_blank(std::string_view text) {
    const auto* const found = std::ranges::find_if(blanks, [&](auto blank) { return text.starts_with(blank); });
    return found == blanks.end() ? 0 : found->size();
}

std::string_view trim_blanks(std::string_view text) {
    while (const std::size_t length = leading_blank(text)) {
        text.remove_prefix(length);
    }
    while (const std::size_t length = trailing_blank(text)) {
        text.remove_suffix(length);
    }
    return text;
}

std::string quote(std::string_view text, std::size_t longest) {
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::string_view> split_list(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        pieces.push_back(trim(text.substr(start, comma - start)));
        start = comma + 1;
    }
    return pieces;
}

std::wstring fold_name(std::string_view name) {
    std::wstring key;
    while (!(name = trim(name)).empty()) {
        std::mbstate_t state{};
        wchar_t letter = 0;
        std::size_t length = std::mbrtowc(&letter, name.data(), name.size(), &state);
        if (length == 0 || length > name.size()) { // Not UTF-8: the byte stands for itself.
            letter = static_cast<unsigned char>(name.front());
            length = 1;
        }
        if (letter != L'_' && letter != L'\n' && letter != L'\r') {
            key.push_back(static_cast<wchar_t>(std::towlower(letter)));
        }
        name.remove_prefix(length);
    }
    return key;
}

bool is_utf8(std::string_view text) {
    return std::mbstowcs(nullptr, std::string(text).c_str(), 0) != static_cast<std::size_t>(-1);
}

void require_text(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        throw Refusal(
            "has a NUL byte, as a workbook does, or UTF-16 without a byte-order mark; save the file as CSV UTF-8");
    }
}

} // namespace aliquot::cli
