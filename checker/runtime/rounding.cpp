// Rounding a concrete floating-point value to an integer type. The checker computes round and rint itself.
#include "primitives.hpp"

namespace {

long to_integer(double whole) {
    if (!(whole >= -0x1p63 && whole < 0x1p63)) assay::runtime::unsupported("rounding to an integer that does not fit");
    return static_cast<long>(whole);
}

} // namespace

extern "C" {

long lround(double value) noexcept { return to_integer(__builtin_round(value)); }
long lroundf(float value) noexcept { return lround(double{value}); }
long long llround(double value) noexcept { return lround(value); }
long long llroundf(float value) noexcept { return lround(double{value}); }
long lrint(double value) noexcept { return to_integer(__builtin_rint(value)); }
long lrintf(float value) noexcept { return lrint(double{value}); }
long long llrint(double value) noexcept { return lrint(value); }
long long llrintf(float value) noexcept { return lrint(double{value}); }
}
