// A program that replaces only the basic operator new and delete sees the other forms go through them.
#include "observe.hpp"

#include <cstdlib>
#include <new>

void* operator new(std::size_t size) {
    observe(1, size);
    return std::malloc(size);
}

void operator delete(void* block) noexcept {
    observe(2);
    std::free(block);
}

namespace {

struct Counted {
    ~Counted() { observe(3); }
};

} // namespace

void exercise() {
    delete new int;
    delete[] new int[3];
    delete[] new Counted[2];
    delete new (std::nothrow) long;
    delete[] new (std::nothrow) long[2];
}
