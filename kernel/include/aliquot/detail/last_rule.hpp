// The `last` rule: every part rounds toward zero, and the last recipient takes the dust.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>
#include <span>

namespace aliquot::detail {

// Calls pay(recipient, part) for each of the shares, which are valid. `amount` and the parts are two's complement in
// an unsigned word, and `sign` is the amount's sign mask.
template <class Word, class Pay>
ALIQUOT_INLINE constexpr void split_last(const Word& amount, const Word& sign, std::span<const Share> shares,
                                         const Pay& pay) noexcept {
    const Word magnitude = negate_if(sign, amount);
    const auto divided = divide(magnitude);
    const std::size_t last = shares.size() - 1;
    // The floors sum to at most the magnitude, so this never wraps.
    Word unpaid = magnitude;
    for (std::size_t recipient = 0; recipient < last; ++recipient) {
        const Word part = floor_part(divided, shares[recipient]);
        unpaid = unpaid - part;
        pay(recipient, negate_if(sign, part));
    }
    pay(last, negate_if(sign, unpaid));
}

// One payment of a signed type, whose parts go to parts[recipient * stride].
template <class Signed, class Part>
ALIQUOT_INLINE constexpr void split_payment(Signed amount, std::span<const Share> shares, Part* parts,
                                            std::size_t stride) noexcept {
    using Word = decltype(sign_mask(amount));
    split_last(static_cast<Word>(amount), sign_mask(amount), shares, [=](std::size_t recipient, Word part) {
        parts[recipient * stride] = static_cast<Signed>(part);
    });
}

} // namespace aliquot::detail
