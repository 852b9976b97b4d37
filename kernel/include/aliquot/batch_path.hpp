// Which instructions a batch runs on.
#pragma once

#include <cstdint>

// A build that forbids vector registers, as an operating system's does, gets only the portable path.
#if defined(__x86_64__) && defined(__SSE2__)
#define ALIQUOT_X86_VECTORS
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define ALIQUOT_NEON_VECTORS
#endif

namespace aliquot {

// Every path gives the same parts.
enum class BatchPath : std::uint8_t { portable = 0, avx2 = 1, avx512 = 2, neon = 3 };

// Whether this processor can run the path.
[[nodiscard]] inline bool is_available(BatchPath path) noexcept {
#ifdef ALIQUOT_X86_VECTORS
    __builtin_cpu_init(); // The caller may run before the runtime's constructors.
    if (path == BatchPath::avx512) {
        return __builtin_cpu_supports("avx512f") != 0;
    }
    if (path == BatchPath::avx2) {
        return __builtin_cpu_supports("avx2") != 0;
    }
#elif defined(ALIQUOT_NEON_VECTORS)
    if (path == BatchPath::neon) {
        return true;
    }
#endif
    return path == BatchPath::portable;
}

// The path that Plan::split_batch takes on this processor unless it is given one.
[[nodiscard]] inline BatchPath best_batch_path() noexcept {
    if (is_available(BatchPath::neon)) {
        return BatchPath::neon;
    }
    if (is_available(BatchPath::avx512)) {
        return BatchPath::avx512;
    }
    return is_available(BatchPath::avx2) ? BatchPath::avx2 : BatchPath::portable;
}

} // namespace aliquot
