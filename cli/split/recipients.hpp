// Names, weights and the other terms of a split, as people write them. Each function throws a Refusal for what it does
// not take.
#pragma once

#include "text/number.hpp"

#include <aliquot/amount.hpp>
#include <aliquot/rule.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace aliquot::cli {

template <class Weight>
struct Named {
    std::vector<std::string> names; // No two alike. Those not given are part_1, part_2 and so on.
    std::vector<Weight> weights;
};
using Recipients = Named<std::uint64_t>;

// Scales decimals or percentages by one power of ten, so that all are whole and none is rounded.
class WeightScaler {
public:
    void add(const WrittenNumber& weight);
    void add(std::string_view weight);

    // Percentages must sum to 100.
    [[nodiscard]] std::vector<std::uint64_t> finish() const;

private:
    struct Decimal {
        std::uint64_t digits;
        int places;
    };

    std::vector<Decimal> weights_;
    int places_ = 0;
    bool percentages_ = false;
};

// Fills in the empty names. Refuses two that are the same, and any with a control character.
void complete_names(std::vector<std::string>& names);

// Each takes a list such as 7000,3000 or alice=7000,bob=3000.
Recipients parse_shares(std::string_view list);
Recipients parse_weights(std::string_view list);
Named<Amount> parse_paid(std::string_view list);

Rule parse_rule(std::string_view name);
std::uint64_t parse_step(std::string_view text);

// Minor units that are not negative.
Amount parse_sum(std::string_view text);

} // namespace aliquot::cli
