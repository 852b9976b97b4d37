// Compares the checker's answer with the native runs.
#pragma once

#include "checker.hpp"
#include "oracle.hpp"

namespace fuzz {

// "proved", "failed" or "vacuous"; or "disputed" if the program has no verdict to hold the checker to.
std::string true_verdict(const Program& program, const Runs& runs);

struct Judgement {
    enum class Kind { right, undecided, wrong };
    Kind kind;
    // The same for the same fault, so that shrinking does not drift to another.
    std::string complaint = {};

    bool operator==(const Judgement&) const = default;
};

Judgement judge(const Program& program, const Runs& runs, const Answer& answer);

} // namespace fuzz
