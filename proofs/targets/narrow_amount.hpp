// Included first where the compiler has no 128-bit integer, so that the usual harnesses make the 64-bit calls.
#pragma once

#include <aliquot/aliquot.hpp>

#include <cstdint>

namespace aliquot::proofs {

using Amount = std::int64_t;

// A shared header names it. It has no body here, so a harness that called it would be unsupported.
Result<Amount> split_part(Amount amount, std::uint32_t share);

} // namespace aliquot::proofs
