#include "csv/totals.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>

namespace aliquot::cli {
namespace {

using boost::multiprecision::int256_t;

std::string in_major_units(const int256_t& value, int places) {
    std::string digits = fmt::format("{:0>{}}", abs(value).str(), places + 1);
    if (places > 0) {
        digits.insert(digits.end() - places, '.');
    }
    return (value < 0 ? "-" : "") + digits;
}

} // namespace

std::string Totals::describe(std::span<const std::string> names, std::string_view currency, int places) const {
    using Line = std::array<std::string, 4>;
    const auto widen = [](const Sum& sum) { return sum.low + sum.wraps * (int256_t{1} << 128); };
    std::vector<Line> lines{
        {fmt::format("{} row{}{}{}", rows_, rows_ == 1 ? "" : "s", currency.empty() ? "" : " in ", currency), "in",
         "out", "net"}};
    lines.reserve(sums_.size() + 1);
    for (std::size_t index = 0; index < sums_.size(); ++index) {
        const int256_t in = widen(sums_[index][0]);
        const int256_t out = widen(sums_[index][1]);
        lines.push_back({index == 0 ? "total" : names[index - 1], in_major_units(in, places),
                         in_major_units(out, places), in_major_units(in + out, places)});
    }
    std::size_t name_width = 0;
    std::size_t width = 0;
    for (const Line& line : lines) {
        name_width = std::max(name_width, line[0].size());
        width = std::max({width, line[1].size(), line[2].size(), line[3].size()});
    }
    std::string text;
    for (const Line& line : lines) {
        text += fmt::format("{0:<{4}}  {1:>{5}}  {2:>{5}}  {3:>{5}}\n", line[0], line[1], line[2], line[3], name_width,
                            width);
    }
    return text;
}

} // namespace aliquot::cli
