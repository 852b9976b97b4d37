// What the checker does for the runtime. Everything else in this folder is ordinary code that it executes.
#pragma once

#include "storage.hpp"

#include <cstddef>

// For a variable that only keeps the library's own books. No frame covers it, and no contract makes it arbitrary.
#define BOOKKEEPING [[gnu::section("assay.bookkeeping")]]

namespace assay::runtime {

// No object is this large. A request that reaches it must be refused before `allocate`.
inline constexpr std::size_t size_limit = std::size_t{1} << 62;

// Never fails. The bytes are uninitialised.
void* allocate(std::size_t size, std::size_t alignment, Storage storage) noexcept __asm__("__assay_allocate");
// Null is allowed. Anything but a live allocation of that storage, and that size, is a fault.
void release(void* pointer, Storage storage) noexcept __asm__("__assay_free");
void release(void* pointer, Storage storage, std::size_t size) noexcept __asm__("__assay_free_sized");
// Of the whole object that the pointer points into.
std::size_t object_size(const void* pointer) noexcept __asm__("__assay_object_size");

// Any value. A replay does not supply it, as the real library does that.
int unspecified_int() noexcept __asm__("__assay_unspecified");

// The message is the two texts joined.
[[noreturn]] void fail(const char* text, const char* more = "") noexcept __asm__("__assay_fail");
[[noreturn]] void unsupported(const char* text, const char* more = "") noexcept __asm__("__assay_unsupported");
// Ends the program without a fault.
[[noreturn]] void end_program() noexcept __asm__("__assay_exit");
// Leaves calls until one has a landing pad. An uncaught exception is reported at the last new throw.
[[noreturn]] void unwind(bool is_new_throw) __asm__("__assay_unwind");

} // namespace assay::runtime
