// The C library's allocation functions.
#include "records.hpp"

#include <cerrno>
#include <cstdlib>

using namespace assay::runtime;

namespace {

void* allocate_or_null(size_t size, size_t alignment = default_alignment) {
    if (size >= size_limit) {
        errno = ENOMEM;
        return nullptr;
    }
    return allocate(size, alignment, Storage::by_malloc);
}

bool is_power_of_two(size_t value) { return value != 0 && (value & (value - 1)) == 0; }

} // namespace

extern "C" {

void* malloc(size_t size) noexcept { return allocate_or_null(size); }

void free(void* block) noexcept { release_block(block); }

void* calloc(size_t count, size_t size) noexcept {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total)) return allocate_or_null(size_limit);
    void* block = allocate_or_null(total);
    if (block != nullptr) __builtin_memset(block, 0, total);
    return block;
}

// The block always moves, so any use of the old pointer is found.
void* realloc(void* old_block, size_t size) noexcept {
    if (old_block == nullptr) return allocate_or_null(size);
    void* block = nullptr;
    if (size != 0) {
        block = allocate_or_null(size);
        if (block == nullptr) return nullptr;
        const size_t old_size = object_size(old_block);
        __builtin_memcpy(block, old_block, old_size < size ? old_size : size);
    }
    release_block(old_block);
    return block;
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
    if (!is_power_of_two(alignment)) fail("aligned_alloc is given an alignment that is not a power of two");
    return allocate_or_null(size, alignment);
}

int posix_memalign(void** result, size_t alignment, size_t size) noexcept {
    if (!is_power_of_two(alignment) || alignment < sizeof(void*)) return EINVAL;
    void* block = allocate_or_null(size, alignment);
    if (block == nullptr) return ENOMEM;
    *result = block;
    return 0;
}
}
