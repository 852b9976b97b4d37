#pragma once

#include <cstdint>

namespace assay {

// For a process that was just forked. It may then take this many more bytes, beside its stack, and `new` throws
// beyond that.
void set_up_worker_memory(std::uint64_t limit, std::uint64_t stack_bytes);

} // namespace assay
