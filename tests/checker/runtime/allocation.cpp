// Requests that are refused, and what the C functions keep.
#include "observe.hpp"

#include <cerrno>
#include <cstdlib>
#include <initializer_list>
#include <new>

namespace {

std::size_t huge = std::size_t{3} << 61;

struct alignas(64) Wide {
    ~Wide() { observe(reinterpret_cast<std::uintptr_t>(this) % alignof(Wide)); }
};

void observe_refusal(void* block) {
    observe(block == nullptr, errno);
    errno = 0;
}

void observe_c_functions() {
    observe_refusal(std::malloc(huge));
    observe_refusal(std::calloc(huge, 8));
    auto* numbers = static_cast<int*>(std::calloc(2, sizeof(int)));
    numbers[1] = 5;
    observe_refusal(std::realloc(numbers, huge));
    // NOLINTBEGIN(bugprone-suspicious-realloc-usage)
    numbers = static_cast<int*>(std::realloc(numbers, 400));
    observe(numbers[0], numbers[1]);
    numbers = static_cast<int*>(std::realloc(numbers, sizeof(int)));
    // NOLINTEND(bugprone-suspicious-realloc-usage)
    observe(numbers[0]);
    observe(std::realloc(numbers, 0) == nullptr);
    for (const std::size_t alignment : {0, 4, 8, 24, 256}) {
        void* block = nullptr;
        observe(posix_memalign(&block, alignment, 10));
        if (block != nullptr) observe(reinterpret_cast<std::uintptr_t>(block) % alignment);
        std::free(block);
    }
}

} // namespace

void exercise() {
    observe_c_functions();
    delete new Wide;
    delete[] new Wide[2];
    observe(operator new(huge, std::nothrow) == nullptr, operator new[](huge, std::nothrow) == nullptr);
    std::set_new_handler([] { observe(std::set_new_handler(nullptr) != nullptr); });
    try {
        operator delete(operator new(huge));
    } catch (const std::bad_alloc& error) {
        observe_text(error.what());
    }
}
