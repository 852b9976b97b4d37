#pragma once

#include <stdexcept>

namespace aliquot::cli {

// Input that the command will not take. The message names the value and the reason.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace aliquot::cli
