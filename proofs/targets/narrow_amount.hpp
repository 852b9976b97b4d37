// Included first where the compiler has no 128-bit integer, so that the usual harnesses make the 64-bit calls.
#pragma once

#include <cstdint>

namespace aliquot::proofs {
using Amount = std::int64_t;
}
