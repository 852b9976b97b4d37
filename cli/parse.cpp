#include "parse.hpp"

#include "refusal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <string>
#include <vector>

namespace aliquot::cli {
namespace {

constexpr std::array<std::string_view, 4> blanks{" ", "\t", "\u00a0", "\ufeff"};

// Escaped and shortened, so that binary input cannot garble a terminal.
std::string quote(std::string_view text) {
    constexpr std::size_t longest = 48;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

// `advice` says how to write the number instead.
Amount parse_integer(std::string_view text, std::string_view advice) {
    text = trim(text);
    const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
    const char* const end = text.data() + text.size();
    Amount value = 0;
    const auto [stop, error] = std::from_chars(text.data() + (has_plus ? 1 : 0), end, value);
    if (stop != end || error == std::errc::invalid_argument) {
        throw Refusal(fmt::format("{} is not a whole number; {}", quote(text), advice));
    }
    if (error == std::errc::result_out_of_range) {
        throw Refusal(fmt::format("{} is outside the range -2^127 to 2^127 - 1", quote(text)));
    }
    return value;
}

std::uint32_t parse_share(std::string_view text) {
    const Amount share = parse_integer(text, "write shares out of 10000, such as 2550 for 25.5%");
    if (share < 1 || share > total_shares) {
        throw Refusal(fmt::format("the share {} is not between 1 and {}", share, total_shares));
    }
    return static_cast<std::uint32_t>(share);
}

} // namespace

std::string_view trim(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

Amount parse_amount(std::string_view text) {
    return parse_integer(text, "write minor units in plain digits, such as 123450 for 1,234.50");
}

Plan parse_shares(std::string_view text) {
    std::vector<std::uint32_t> shares;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        shares.push_back(parse_share(text.substr(start, comma - start)));
        start = comma + 1;
    }
    const auto plan = Plan::from_shares(shares);
    if (!plan) {
        const auto sum = std::accumulate(shares.begin(), shares.end(), std::uint64_t{0});
        throw Refusal(fmt::format("{} ({} given, with a sum of {})", describe(plan.status()), shares.size(), sum));
    }
    return *plan;
}

} // namespace aliquot::cli
