// The life of a program with one thread: static locals, errno, and virtual functions that have no body.
#include "primitives.hpp"

using namespace assay::runtime;

namespace {

// The compiler tests the first byte itself.
struct Guard {
    bool is_done;
    bool is_running;
};

int error_number = 0;

} // namespace

extern "C" {

BOOKKEEPING char __libc_single_threaded = 1;
void* __dso_handle = nullptr;

int* __errno_location() noexcept { return &error_number; }

int __cxa_guard_acquire(Guard* guard) noexcept {
    if (guard->is_done) return 0;
    if (guard->is_running) fail("a static local is reached again while it is being initialised");
    guard->is_running = true;
    return 1;
}

void __cxa_guard_release(Guard* guard) noexcept { *guard = {.is_done = true, .is_running = false}; }

void __cxa_guard_abort(Guard* guard) noexcept { guard->is_running = false; }

[[noreturn]] void __cxa_pure_virtual() { fail("a pure virtual function is called"); }
[[noreturn]] void __cxa_deleted_virtual() { fail("a deleted virtual function is called"); }
}
