// Where a rule writes the parts of one payment.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace aliquot::detail {

// Places for parts, side by side. Under `separate` the dust has the one after the recipients.
template <class Part>
struct Row {
    Part* first;

    constexpr Part& operator[](std::size_t index) const noexcept { return first[index]; }
    constexpr Part& for_dust(std::size_t recipients) const noexcept { return first[recipients]; }
};

// The same for one payment of a batch.
struct Column {
    std::int64_t* first;
    std::size_t stride;

    constexpr std::int64_t& operator[](std::size_t index) const noexcept { return first[index * stride]; }
    constexpr std::int64_t& for_dust(std::size_t recipients) const noexcept { return (*this)[recipients]; }
};

// Rules work on magnitudes, and this gives each part the sign of the amount. `Signed` and the unsigned `Word` have one
// width, and a place is at least as wide.
template <class WordType, class Signed, class Count, class Places>
struct Payment {
    using Word = WordType;

    Word magnitude;
    // All ones for a negative amount, else zero.
    Word sign;
    Count recipients;
    Places places;

    constexpr Signed with_sign(Word part) const noexcept { return static_cast<Signed>(negate_if(sign, part)); }

    constexpr void pay(std::size_t recipient, Word part) const noexcept { places[recipient] = with_sign(part); }

    constexpr void pay_more(std::size_t recipient, Word more) const noexcept {
        places[recipient] = static_cast<Signed>(static_cast<Word>(places[recipient]) + negate_if(sign, more));
    }

    // Until it is paid, a recipient's place can hold any word.
    constexpr void hold(std::size_t recipient, Word word) const noexcept {
        places[recipient] = static_cast<std::remove_reference_t<decltype(places[0])>>(word);
    }

    constexpr Word held(std::size_t recipient) const noexcept { return static_cast<Word>(places[recipient]); }
};

template <class Signed, class Count, class Places>
constexpr auto payment_of(Signed amount, Count recipients, Places places) noexcept {
    return Payment<Magnitude<Signed>, Signed, Count, Places>{magnitude_of(amount), sign_mask(amount), recipients,
                                                             places};
}

// For parts that have no sign to be given.
template <class Part>
constexpr auto writer_of(Part* parts) noexcept {
    return [parts](std::size_t recipient, auto part) { parts[recipient] = static_cast<Part>(part); };
}

} // namespace aliquot::detail
