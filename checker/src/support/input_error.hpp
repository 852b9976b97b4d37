#pragma once

#include <stdexcept>

namespace assay {

// Something that the user must put right before anything can be checked.
struct InputError : std::runtime_error {
    using runtime_error::runtime_error;
};

} // namespace assay
