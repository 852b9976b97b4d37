// Makes a program small by deleting statements.
#pragma once

#include "program.hpp"

#include <functional>

namespace fuzz {

// Says, for each of a batch of programs, whether it still shows the fault.
using FaultTest = std::function<std::vector<bool>(const std::vector<Program>&)>;

// No single statement can be deleted from the result without losing the fault.
Program shrink(Program program, const FaultTest& shows_fault);

} // namespace fuzz
