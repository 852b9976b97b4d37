// Puts into words what the kernel did.
#pragma once

#include "split/splitter.hpp"

#include <aliquot/aliquot.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace aliquot::cli {

// The exact share and its floor, with no `why` yet.
Reason share_of(Amount amount, std::uint64_t weight, std::uint64_t weight_sum);

// For each weight, without names, and then for the dust if the rule keeps it apart. `parts` are the recipients' own,
// before any of them takes what is below one step.
std::vector<Reason> explain_rule(Amount amount, std::span<const std::uint64_t> weights, Rule rule, std::uint64_t step,
                                 std::span<const Amount> parts);

// How the fee on `amount` came to be `part`.
std::string explain_fee(Amount amount, const Fee<Amount>& fee, Amount part);

} // namespace aliquot::cli
