// The `last` rule: every part rounds toward zero, and the last recipient takes the dust.
#pragma once

#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/basis_points.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot::detail {

// Calls pay(recipient, part) for each of the shares, which are valid. The parts are two's complement in an unsigned
// `Word` of the amount's width.
template <class Word, class Signed, class Share, class Pay>
ALIQUOT_INLINE constexpr void split_last(const Signed& amount, std::span<const Share> shares, const Pay& pay) noexcept {
    const auto dividend = dividend_of(amount);
    const std::size_t last = shares.size() - 1;
    auto unpaid = static_cast<Word>(amount);
#pragma GCC unroll 1 // Unrolling costs a short split more in saved registers than it gains a long one.
    for (std::size_t recipient = 0; recipient < last; ++recipient) {
        const Word part = part_for(dividend, shares[recipient]);
        unpaid = unpaid - part;
        pay(recipient, part);
    }
    pay(last, unpaid);
}

// A share as a plan keeps it. g++ would clear a wider list with a slow string instruction.
using StoredShare = std::uint16_t;

// One payment, whose parts go to parts[recipient * stride].
template <class Signed, class Part>
ALIQUOT_INLINE constexpr void split_payment(Signed amount, std::span<const StoredShare> shares, Part* parts,
                                            std::size_t stride) noexcept {
    using Word = Magnitude<Signed>;
    split_last<Word>(amount, shares, [=](std::size_t recipient, Word part) ALIQUOT_INLINE {
        parts[recipient * stride] = static_cast<Signed>(part);
    });
}

template <class Count, class Part>
ALIQUOT_INLINE constexpr void split_by_shares(std::int64_t amount, const StoredShare* shares, Part* parts,
                                              Count count) noexcept {
    split_payment(amount, {shares, count}, parts, 1);
}

#ifdef __SIZEOF_INT128__
// Out of line, so that the 64-bit path does not pay for saving this one's registers.
template <class Count>
[[gnu::noinline]] constexpr void split_by_shares(Amount amount, const StoredShare* shares, Amount* parts,
                                                 Count count) noexcept {
    split_payment(amount, {shares, count}, parts, 1);
}
#endif

} // namespace aliquot::detail
