// Who gets the units that rounding leaves over.
#pragma once

#include <cstdint>

namespace aliquot {

// A recipient's floor is its exact share, rounded toward zero, and the dust is what the floors leave. Under every rule
// a zero weight gets nothing, and a negative amount gives the negated parts of its magnitude.
// The numbers and the results never change: callers may store them.
enum class Rule : std::uint8_t {
    // All of the dust goes to the last recipient whose weight is not zero.
    last = 0,
    // The dust is one more part, after those of the recipients.
    separate = 1,
    // One unit each to the first recipients.
    round_robin = 2,
    // One unit each to the largest weights. Ties go to the lowest index.
    largest_weight = 3,
    // One unit each to those that the floor cost most. Ties go to the lowest index.
    largest_remainder = 4,
    // Halves the list again and again, rounding to the nearest unit. No part falls as the amount rises.
    monotone = 5,
};

inline constexpr Rule all_rules[]{Rule::last,           Rule::separate,          Rule::round_robin,
                                  Rule::largest_weight, Rule::largest_remainder, Rule::monotone};

[[nodiscard]] constexpr bool is_known(Rule rule) noexcept { return rule <= Rule::monotone; }

// As the command spells it.
[[nodiscard]] constexpr const char* name_of(Rule rule) noexcept {
    switch (rule) {
    case Rule::last: return "last";
    case Rule::separate: return "separate";
    case Rule::round_robin: return "round-robin";
    case Rule::largest_weight: return "largest-weight";
    case Rule::largest_remainder: return "largest-remainder";
    case Rule::monotone: return "monotone";
    }
    return "unknown rule";
}

} // namespace aliquot
