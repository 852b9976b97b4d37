// What the native runner reports for one input of one program.
#pragma once

#include "integers.hpp"

namespace fuzz {

enum class Outcome : U32 {
    passed,
    assumed_away,
    failed,
    // Undefined or unspecified in a way that the checker does not claim to detect.
    disputed,
};

inline constexpr unsigned max_checks = 64;
inline constexpr unsigned max_observations = 3;

struct Run {
    U128 observed[max_observations];
    U64 reached_checks; // a bit for each
    U32 observations;   // fewer than the program has, if it returned early
    Outcome outcome;
};

} // namespace fuzz
