// The runtime's own memory. It bypasses malloc and operator new, which a program may replace.
#pragma once

#include "primitives.hpp"

#include <new>

namespace assay::runtime {

// What malloc and operator new promise.
inline constexpr std::size_t default_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

inline void* allocate_block(std::size_t size) noexcept { return allocate(size, default_alignment, Storage::by_malloc); }

inline void release_block(void* block) noexcept { release(block, Storage::by_malloc); }

template <class Record>
Record* new_record() noexcept {
    return ::new (allocate_block(sizeof(Record))) Record{};
}

} // namespace assay::runtime
