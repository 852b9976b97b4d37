// What the kernel is measured against. Compiled apart, so that no call is inlined into a timing loop.
#pragma once

#include <aliquot/amount.hpp>

#include <cstdint>
#include <span>

namespace aliquot::bench {

// quotient * share + remainder * share / 10'000 in overflow-checked 128 bits; the last recipient gets the rest.
bool baseline_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts);

// Checks the shares, then calls baseline_split.
bool baseline_validate_and_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts);

// Multiplies, then divides, in Boost's int256_t; the last recipient gets the rest.
bool boost_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts);

} // namespace aliquot::bench
