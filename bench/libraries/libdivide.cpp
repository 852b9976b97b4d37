// libdivide, with its templates instantiated for each type and algorithm that it supports. Its `==` compiles for none,
// so clang needs -fdelayed-template-parsing to read the header at all.
#include <libdivide.h>

#include <cstdint>

#define INSTANTIATE(Type, algorithm)                                         \
    void instantiate(Type number, libdivide::divider<Type, algorithm>& by) { \
        by = libdivide::divider<Type, algorithm>();                          \
        by = number;                                                         \
        number /= by;                                                        \
        by.divide(number / by + by.recover());                               \
    }

INSTANTIATE(std::int32_t, libdivide::BRANCHFULL)
INSTANTIATE(std::int32_t, libdivide::BRANCHFREE)
INSTANTIATE(std::uint32_t, libdivide::BRANCHFULL)
INSTANTIATE(std::uint32_t, libdivide::BRANCHFREE)
INSTANTIATE(std::int64_t, libdivide::BRANCHFULL)
INSTANTIATE(std::int64_t, libdivide::BRANCHFREE)
INSTANTIATE(std::uint64_t, libdivide::BRANCHFULL)
INSTANTIATE(std::uint64_t, libdivide::BRANCHFREE)
