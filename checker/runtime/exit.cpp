// The end of a program: exit handlers and static destructors, last registered first.
#include "primitives.hpp"

namespace {

using assay::runtime::end_program;

struct Handler {
    void (*run)(void*);
    void* argument;
};

constexpr int most_handlers = 4096;
Handler handlers[most_handlers];
int handler_count = 0;

} // namespace

extern "C" {

// The checker calls this when main returns. A harness ends without it.
void __assay_run_exit_handlers() noexcept {
    while (handler_count != 0) {
        const Handler handler = handlers[--handler_count];
        handler.run(handler.argument);
    }
}

int __cxa_atexit(void (*run)(void*), void* argument, void*) noexcept {
    // Naming it makes the linker bring it along.
    [[maybe_unused]] void (*const volatile runner)() = __assay_run_exit_handlers;
    if (handler_count == most_handlers) assay::runtime::unsupported("more than 4096 exit handlers");
    handlers[handler_count++] = {run, argument};
    return 0;
}

int __cxa_thread_atexit(void (*run)(void*), void* argument, void* module) noexcept {
    return __cxa_atexit(run, argument, module);
}

int atexit(void (*run)()) noexcept {
    return __cxa_atexit([](void* plain) { reinterpret_cast<void (*)()>(plain)(); }, reinterpret_cast<void*>(run),
                        nullptr);
}

[[noreturn]] void exit(int) noexcept {
    __assay_run_exit_handlers();
    end_program();
}
[[noreturn]] void quick_exit(int) noexcept { end_program(); }
[[noreturn]] void _Exit(int) noexcept { end_program(); }
[[noreturn]] void _exit(int) noexcept { end_program(); }
}
