#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace aliquot::cli {

// Throws the error of the last system call, unless it succeeded.
inline void require_system(bool succeeded, const std::string& failure) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), failure);
    }
}

} // namespace aliquot::cli
