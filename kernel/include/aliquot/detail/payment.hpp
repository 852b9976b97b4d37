// Where a rule writes the parts of one payment.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>

namespace aliquot::detail {

// Rules work on magnitudes, and this gives each part the sign of the amount. `Signed` and the unsigned `Word` have one
// width, and `Part` is at least as wide.
template <class Word, class Signed, class Part>
struct Payment {
    Word magnitude;
    // All ones for a negative amount, else zero.
    Word sign;
    Part* parts;
    std::size_t stride;

    constexpr Part& place(std::size_t recipient) const noexcept { return parts[recipient * stride]; }

    constexpr Signed with_sign(Word part) const noexcept { return static_cast<Signed>(negate_if(sign, part)); }

    constexpr void pay(std::size_t recipient, Word part) const noexcept { place(recipient) = with_sign(part); }

    constexpr void pay_more(std::size_t recipient, Word more) const noexcept {
        place(recipient) = static_cast<Signed>(static_cast<Word>(place(recipient)) + negate_if(sign, more));
    }
};

template <class Signed, class Part>
constexpr auto payment_of(Signed amount, Part* parts, std::size_t stride) noexcept {
    return Payment<Magnitude<Signed>, Signed, Part>{magnitude_of(amount), sign_mask(amount), parts, stride};
}

} // namespace aliquot::detail
