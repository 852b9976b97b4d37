#include "split/recipients.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <aliquot/shares.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <unordered_set>

namespace aliquot::cli {
namespace {

constexpr Amount greatest_weight = std::numeric_limits<std::uint64_t>::max();
constexpr int most_weight_places = 19;

// Passes each entry's value to `take`, and returns the names.
template <class Take>
std::vector<std::string> read_list(std::string_view list, const Take& take) {
    std::vector<std::string> names;
    for (const std::string_view entry : split_list(list)) {
        if (entry.empty()) {
            throw Refusal(quote(list) + " has an empty entry; write a list without spaces, as in 70,30");
        }
        const std::size_t equals = entry.rfind('=');
        names.emplace_back(equals == std::string_view::npos ? "" : trim(entry.substr(0, equals)));
        take(entry.substr(equals + 1));
    }
    // In a=33,5,b=66,5 the commas are decimal marks, not more recipients.
    if (const auto unnamed = std::ranges::count(names, ""); unnamed != 0 && unnamed != std::ssize(names)) {
        throw Refusal(
            fmt::format("{} names some recipients and not others; write NAME=NUMBER for all or none, with a "
                        "point for decimals",
                        quote(list)));
    }
    complete_names(names);
    return names;
}

// Such as "0.01% too little".
std::string describe_miss(Amount sum, Amount whole, int places, std::string_view unit) {
    return fmt::format("{}{} too {}", format_decimal(sum < whole ? whole - sum : sum - whole, places), unit,
                       sum < whole ? "little" : "much");
}

Amount times_power_of_ten(Amount value, int exponent) {
    for (; exponent > 0; --exponent) {
        value *= 10;
    }
    return value;
}

std::uint32_t parse_share(std::string_view text) {
    const Amount share = parse_integer(text, "write shares out of 10000, such as 2550 for 25.5%, or use --weights");
    if (share < 1 || share > total_shares) {
        throw Refusal(fmt::format("the share {} is not between 1 and {}; --weights takes 0 and larger numbers", share,
                                  total_shares));
    }
    return static_cast<std::uint32_t>(share);
}

} // namespace

void WeightScaler::add(const WrittenNumber& weight) {
    const auto refuse = [&](std::string_view problem) {
        throw Refusal(fmt::format("the weight {} {}", quote(weight.text), problem));
    };
    const bool percentage = weight.unit == "%";
    if (!weights_.empty() && percentage != percentages_) {
        refuse("is not of the same kind as the first; write all weights as percentages, or none");
    }
    const std::size_t places = needed_places(weight);
    const auto digits = places > most_weight_places ? std::nullopt : scale_exactly(weight, static_cast<int>(places));
    if (weight.negative && digits != 0) {
        refuse("is negative; use 0 for a recipient who gets nothing");
    }
    if (!digits || *digits > greatest_weight) {
        refuse(fmt::format("has too many digits; without its decimal mark it must not pass {}", greatest_weight));
    }
    percentages_ = percentage;
    weights_.push_back({static_cast<std::uint64_t>(*digits), static_cast<int>(places)});
    places_ = std::max(places_, weights_.back().places);
}

void WeightScaler::add(std::string_view weight) {
    WrittenNumber number;
    const bool scanned = scan_number(weight, number);
    const bool plain = number.digits.find_first_not_of("0123456789.") == std::string_view::npos && number.mark != ',';
    if (!scanned || !plain || number.has_exponent || !(number.unit.empty() || number.unit == "%")) {
        throw Refusal(
            fmt::format("{} is not a weight; write weights like 3,1 or 0.75,0.25 or 75%,25%", quote(trim(weight))));
    }
    add(number);
}

std::vector<std::uint64_t> WeightScaler::finish() const {
    std::vector<std::uint64_t> scaled;
    scaled.reserve(weights_.size());
    Magnitude sum = 0;
    for (const auto [digits, places] : weights_) {
        // Below 2^64 * 10^19, which leaves room for the sum so far.
        const Magnitude weight = Magnitude{digits} * static_cast<Magnitude>(times_power_of_ten(1, places_ - places));
        sum += weight;
        if (sum > greatest_weight) {
            throw Refusal(
                fmt::format("as whole numbers the first {} weights sum to {}, past the limit of {}; use "
                            "smaller weights or fewer decimal places",
                            scaled.size() + 1, sum, greatest_weight));
        }
        scaled.push_back(static_cast<std::uint64_t>(weight));
    }
    const auto total = static_cast<Amount>(sum);
    if (const Amount whole = times_power_of_ten(100, places_); percentages_ && total != whole) {
        throw Refusal(
            fmt::format("the percentages sum to {}%, which is {}; correct one, or leave out the % signs to "
                        "split in proportion",
                        format_decimal(total, places_), describe_miss(total, whole, places_, "%")));
    }
    return scaled;
}

void complete_names(std::vector<std::string>& names) {
    std::unordered_set<std::string_view> seen(names.size());
    for (std::string& name : names) {
        if (name.empty()) {
            name = fmt::format("part_{}", seen.size() + 1);
        }
        if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; })) {
            throw Refusal(fmt::format("the name {} has a control character; remove it", quote(name)));
        }
        if (!seen.insert(name).second) {
            throw Refusal(fmt::format("two parts have the name {}; rename one", quote(name)));
        }
    }
}

Recipients parse_shares(std::string_view list) {
    std::vector<std::uint32_t> shares;
    auto names = read_list(list, [&](std::string_view text) { shares.push_back(parse_share(text)); });
    if (const Status status = validate_shares(shares); status != Status::ok) {
        const auto sum = std::accumulate(shares.begin(), shares.end(), Amount{0});
        const std::string fix = status == Status::shares_wrong_total
                                    ? fmt::format("that is {}; correct one, or use --weights to split in proportion",
                                                  describe_miss(sum, total_shares, 2, "%"))
                                    : "use --weights, which takes any number of them";
        throw Refusal(fmt::format("{} ({} given, with a sum of {}); {}", describe(status), shares.size(), sum, fix));
    }
    return {std::move(names), {shares.begin(), shares.end()}};
}

Recipients parse_weights(std::string_view list) {
    WeightScaler scaler;
    auto names = read_list(list, [&](std::string_view text) { scaler.add(text); });
    return {std::move(names), scaler.finish()};
}

Named<Amount> parse_paid(std::string_view list) {
    Named<Amount> paid;
    paid.names = read_list(list, [&](std::string_view text) { paid.weights.push_back(parse_sum(text)); });
    return paid;
}

Rule parse_rule(std::string_view name) {
    std::string known;
    for (const Rule rule : all_rules) {
        if (name == name_of(rule)) {
            return rule;
        }
        known += fmt::format("{}{}", known.empty() ? "" : ", ", name_of(rule));
    }
    throw Refusal(fmt::format("{} is not a rule; use one of {}", quote(name), known));
}

std::uint64_t parse_step(std::string_view text) {
    const Amount step = parse_integer(text, "write a step in minor units, such as 5 for 0.05");
    if (step < 1 || step > greatest_weight) {
        throw Refusal(fmt::format("the step {} is not between 1 and {}", step, greatest_weight));
    }
    return static_cast<std::uint64_t>(step);
}

Amount parse_sum(std::string_view text) {
    const Amount sum = parse_amount(text);
    if (sum < 0) {
        throw Refusal(fmt::format("{} is negative; give 0 or more", sum));
    }
    return sum;
}

} // namespace aliquot::cli
