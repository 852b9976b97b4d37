// A generated program: one harness with its structs and helper functions, in the words of target/plain.hpp.
#pragma once

#include "int_type.hpp"

#include <optional>
#include <string>
#include <vector>

namespace fuzz {

struct Line {
    std::string text;
    // How many lines go when the statement that starts here is deleted. Zero if it must stay.
    std::size_t span = 1;
    std::string declares = {};
    // The bit of a check that some input must reach.
    U64 check = 0;
};

// Takes the 2^bits values from `low` up.
struct Input {
    std::string name;
    U128 low;
    unsigned bits;
};

// An OBSERVE line, which tuning turns into a check.
struct Observation {
    std::size_t line;
    std::string variable;
    IntType type;
};

struct Program {
    U64 seed = 0;
    std::vector<Line> lines;
    std::vector<Input> inputs;
    std::vector<Observation> observations;
    // An empty line after the inputs, for tuning's assumption.
    std::size_t assumption_line = 0;
    unsigned check_count = 0;

    // Inputs are numbered by their values' offsets from `low`, side by side, the first in the lowest bits.
    U32 input_count() const;
    std::optional<U32> input_number(const std::vector<U128>& values) const;
    std::string input_number_expression() const;

    Line new_check(const std::string& condition);
    U64 required_checks() const;
    std::string source(const std::string& name) const;
};

// The name of each program is batch_name of its index.
std::string batch_source(const std::vector<Program>& programs);
std::string batch_name(std::size_t index);

} // namespace fuzz
