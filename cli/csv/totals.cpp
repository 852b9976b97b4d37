#include "csv/totals.hpp"

#include "text/columns.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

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
    const auto widen = [](const Sum& sum) { return sum.low + sum.wraps * (int256_t{1} << 128); };
    std::vector<Line> lines{
        {fmt::format("{}{}{}", count_of(rows_, "row"), currency.empty() ? "" : " in ", currency), "in", "out", "net"}};
    lines.reserve(sums_.size() + 1);
    for (std::size_t index = 0; index < sums_.size(); ++index) {
        const int256_t in = widen(sums_[index][0]);
        const int256_t out = widen(sums_[index][1]);
        lines.push_back({index == 0 ? "total" : names[index - 1], in_major_units(in, places),
                         in_major_units(out, places), in_major_units(in + out, places)});
    }
    return align_columns(lines, "<>>>");
}

} // namespace aliquot::cli
