// The ground truth: every input of every program, run natively under the sanitizers.
#pragma once

#include "program.hpp"
#include "target/run.hpp"
#include "workspace.hpp"

namespace fuzz {

// By input number.
using Runs = std::vector<Run>;

class Oracle {
public:
    explicit Oracle(const Workspace& workspace);

    // With exact pointers, MemorySanitizer and UndefinedBehaviorSanitizer.
    std::vector<Runs> run(const std::vector<Program>& programs) const;
    // Checks the oracle itself. Inputs without a fault must do the same with plain pointers, under AddressSanitizer
    // and UndefinedBehaviorSanitizer. Throws if one does not.
    void confirm(const std::vector<Program>& programs, const std::vector<Runs>& runs) const;

private:
    // The command that builds native.cpp, with the runner compiled once.
    Command prepare(const std::string& name, const Command& flags, const Command& runner_sources) const;
    Runs execute(const Command& build, const std::vector<Program>& programs, const std::string& wanted) const;

    const Workspace& workspace_;
    Command exact_build_;
    Command plain_build_;
};

} // namespace fuzz
