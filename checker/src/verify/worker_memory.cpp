#include "verify/worker_memory.hpp"

#include <mimalloc.h>

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <new>
#include <utility>

namespace assay {
namespace {

// The allocator takes memory in aligned blocks of this size.
constexpr std::uint64_t block_bytes = std::uint64_t{32} << 20;
constexpr std::uint64_t most_kept_bytes = 16 * block_bytes;

std::uint64_t data_bytes() {
    std::ifstream usage("/proc/self/statm");
    std::uint64_t pages = 0;
    for (int field = 0; field < 6; ++field) usage >> pages;
    return pages * getpagesize();
}

// Huge pages that the allocator keeps from one task to the next. Page faults would be a fifth of a proof's time.
void keep_pages(std::uint64_t bytes) {
    void* start =
        mmap(nullptr, bytes + block_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return;
    start = static_cast<char*>(start) + (-reinterpret_cast<std::uintptr_t>(start) & (block_bytes - 1));
    madvise(start, bytes, MADV_HUGEPAGE);
    mi_manage_os_memory(start, bytes, /*is_committed=*/true, /*is_large=*/true, /*is_zero=*/true, /*numa_node=*/-1);
}

// The allocator's own `new` would abort.
void throw_if_out_of_memory(int error, void*) {
    // The exception itself is allocated, and has a reserve for when that fails.
    static bool is_throwing = false;
    if (error != ENOMEM || std::exchange(is_throwing, true)) return;
    struct Thrown {
        ~Thrown() { is_throwing = false; }
    } const thrown;
    throw std::bad_alloc();
}

} // namespace

void set_up_worker_memory(std::uint64_t limit, std::uint64_t stack_bytes) {
    rlimit memory{};
    getrlimit(RLIMIT_DATA, &memory);
    memory.rlim_cur = std::min<rlim_t>(memory.rlim_max, data_bytes() + limit + stack_bytes);
    setrlimit(RLIMIT_DATA, &memory);
    mi_register_error(throw_if_out_of_memory, nullptr);
    if (limit >= 4 * most_kept_bytes) keep_pages(most_kept_bytes);
    // Filling the gaps in the parent's heap would copy each of its pages.
    mi_heap_set_default(mi_heap_new());
}

} // namespace assay
