// Random numbers and the time. Each result is arbitrary, whatever the seed or the earlier results.
#include "primitives.hpp"

#include <cstdlib>
#include <ctime>

using assay::runtime::unspecified_int;

extern "C" {

int rand() noexcept { return unspecified_int() & RAND_MAX; }
long random() noexcept { return unspecified_int() & RAND_MAX; }
void srand(unsigned) noexcept {}
void srandom(unsigned) noexcept {}

time_t time(time_t* copy) noexcept {
    const unsigned long high = unsigned(unspecified_int());
    const auto now = time_t(high << 32 | unsigned(unspecified_int()));
    if (copy != nullptr) *copy = now;
    return now;
}
}
