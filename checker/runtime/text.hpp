// What the routines for strings share. They avoid strlen and the like, which a program may replace.
#pragma once

#include "primitives.hpp"

#include <assay/assay.hpp>

#include <cstddef>

namespace assay::runtime {

inline constexpr std::size_t no_limit = ~std::size_t{0};

// Reads no further than the terminator or the limit.
template <class Char>
std::size_t length_of(const Char* text, std::size_t limit = no_limit) noexcept {
    std::size_t length = 0;
    while (length != limit && text[length] != 0) ++length;
    return length;
}

// The checker requires every argument to be initialised.
template <class T>
void require_initialised(T) noexcept {}

inline void require_readable_array(const void* start, std::size_t count, std::size_t element_size,
                                   const char* function) noexcept {
    std::size_t size = 0;
    const bool overflows = __builtin_mul_overflow(count, element_size, &size);
    if (overflows || (size != 0 && !detail::can_access(start, size, 1, false))) {
        fail(function, " is given bytes that cannot be read");
    }
}

inline bool lies_within(const char* place, const char* start, std::size_t size) noexcept {
    // Pointers into different objects may be compared only for equality.
    for (std::size_t index = 0; index != size; ++index) {
        if (start + index == place) return true;
    }
    return false;
}

inline void require_apart(const char* first, std::size_t first_size, const char* second, std::size_t second_size,
                          const char* function) noexcept {
    if (first_size == 0 || second_size == 0) return;
    if (lies_within(first, second, second_size) || lies_within(second, first, first_size)) {
        fail(function, " is given a source that overlaps its destination");
    }
}

} // namespace assay::runtime
