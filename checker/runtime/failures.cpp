// The ways in which a program says that something went wrong.
#include "primitives.hpp"

using assay::runtime::fail;

extern "C" {

[[noreturn]] void abort() { fail("abort is called"); }

[[noreturn]] void __assert_fail(const char* assertion, const char*, unsigned, const char*) {
    fail("an assertion is false: ", assertion);
}

// The same in newlib.
[[noreturn]] void __assert_func(const char*, int, const char*, const char* assertion) {
    fail("an assertion is false: ", assertion);
}
}

namespace std {

void __glibcxx_assert_fail(const char*, int, const char*, const char* condition) noexcept {
    fail("a precondition of the standard library is broken: ", condition);
}

void terminate() noexcept { fail("std::terminate is called"); }

} // namespace std
