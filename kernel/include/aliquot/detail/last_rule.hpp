// The `last` rule: every part rounds toward zero, and the last recipient takes the dust.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot::detail {

// Calls pay(recipient, part) for each of the shares, which are valid. `amount` and the parts are two's complement in
// an unsigned word, and `sign` is the amount's sign mask.
template <class Word, class Share, class Pay>
ALIQUOT_INLINE constexpr void split_last(const Word& amount, const Word& sign, std::span<const Share> shares,
                                         const Pay& pay) noexcept {
    const auto magnitude = divide(negate_if(sign, amount));
    const std::size_t last = shares.size() - 1;
    // The floors sum to at most the magnitude, so this stays between the amount and zero.
    Word unpaid = amount;
#pragma GCC unroll 1 // Unrolling costs a short split more in saved registers than it gains a long one.
    for (std::size_t recipient = 0; recipient < last; ++recipient) {
        const Word part = negate_if(sign, floor_part(magnitude, shares[recipient]));
        unpaid = unpaid - part;
        pay(recipient, part);
    }
    pay(last, unpaid);
}

// One payment of a signed type, whose parts go to parts[recipient * stride].
template <class Signed, class Part>
ALIQUOT_INLINE constexpr void split_payment(Signed amount, std::span<const std::uint32_t> shares, Part* parts,
                                            std::size_t stride) noexcept {
    using Word = decltype(sign_mask(amount));
    split_last(static_cast<Word>(amount), sign_mask(amount), shares,
               [=](std::size_t recipient, Word part) { parts[recipient * stride] = static_cast<Signed>(part); });
}

// Out of line, so that the 64-bit path does not pay for saving this one's registers.
template <class Signed>
[[gnu::noinline]] constexpr void split_wide_payment(Signed amount, std::span<const std::uint32_t> shares,
                                                    Signed* parts) noexcept {
    split_payment(amount, shares, parts, 1);
}

} // namespace aliquot::detail
