// Several 64-bit words in one vector, with what the generic arithmetic asks of a word.
#pragma once

#include <aliquot/detail/arithmetic.hpp>
#include <aliquot/detail/basis_points.hpp>

#include <cstddef>
#include <cstdint>

namespace aliquot::detail {

// `Isa` gives the vector types and the 32x32-bit multiply. Vectors cross calls only by reference or inside this
// class, since the way to pass a bare vector depends on the instruction set.
template <class Isa>
class Lanes {
    using Vector = typename Isa::Unsigned;

public:
    static constexpr std::size_t width = sizeof(Vector) / sizeof(std::uint64_t);

    // Written out because g++ copies the class as a block of memory, piece by piece through the stack.
    ALIQUOT_INLINE Lanes(const Lanes& other) noexcept : lanes_(other.lanes_) {}
    ALIQUOT_INLINE Lanes& operator=(const Lanes& other) noexcept {
        lanes_ = other.lanes_;
        return *this;
    }

    ALIQUOT_INLINE static Lanes load(const std::int64_t* from) noexcept {
        Vector lanes;
        __builtin_memcpy(&lanes, from, sizeof lanes);
        return Lanes(lanes);
    }

    ALIQUOT_INLINE void store(std::int64_t* to) const noexcept { __builtin_memcpy(to, &lanes_, sizeof lanes_); }

    ALIQUOT_INLINE Lanes operator+(const Lanes& other) const noexcept { return Lanes(lanes_ + other.lanes_); }
    ALIQUOT_INLINE Lanes operator-(const Lanes& other) const noexcept { return Lanes(lanes_ - other.lanes_); }
    ALIQUOT_INLINE Lanes operator+(std::uint64_t each) const noexcept { return Lanes(lanes_ + each); }
    ALIQUOT_INLINE Lanes operator-(std::uint64_t each) const noexcept { return Lanes(lanes_ - each); }
    ALIQUOT_INLINE Lanes operator&(std::uint64_t each) const noexcept { return Lanes(lanes_ & each); }
    ALIQUOT_INLINE Lanes operator<<(int bits) const noexcept { return Lanes(lanes_ << bits); }
    ALIQUOT_INLINE Lanes operator>>(int bits) const noexcept { return Lanes(lanes_ >> bits); }

    ALIQUOT_INLINE friend Lanes sign_mask(const Lanes& value) noexcept {
        return Lanes(reinterpret_cast<Vector>(reinterpret_cast<typename Isa::Signed>(value.lanes_) >> 63));
    }

    // Takes the low 32 bits of each lane. The factor has no more.
    ALIQUOT_INLINE friend Lanes multiply_32(const Lanes& value, std::uint64_t factor) noexcept {
        Vector product;
        Isa::multiply_32(product, value.lanes_, factor);
        return Lanes(product);
    }

private:
    ALIQUOT_INLINE explicit Lanes(const Vector& lanes) noexcept : lanes_(lanes) {}

    Vector lanes_;
};

// A quotient, with each half in the low 32 bits of a word. Lanes multiply only those.
template <class Isa>
struct Halves {
    Lanes<Isa> high;
    Lanes<Isa> low;
};

// part_reciprocal as two factors, one for the share and one for the remainder. Both products fit 32 bits.
inline constexpr std::uint64_t share_factor = 37'951;
inline constexpr std::uint64_t remainder_factor = 46'355;
static_assert(share_factor * remainder_factor == part_reciprocal);

// A share, ready to be broadcast from memory.
struct LaneShare {
    std::uint64_t plain;
    std::uint64_t scaled;
};

constexpr LaneShare lane_share(std::uint32_t share) noexcept { return {share, share * share_factor}; }

template <class Isa>
ALIQUOT_INLINE inline Lanes<Isa> multiply(const Halves<Isa>& quotient, const LaneShare& share) noexcept {
    return (multiply_32(quotient.high, share.plain) << 32) + multiply_32(quotient.low, share.plain);
}

template <class Isa>
ALIQUOT_INLINE inline Lanes<Isa> multiply(const Lanes<Isa>& scaled_remainder, const LaneShare& share) noexcept {
    return multiply_32(scaled_remainder, share.scaled);
}

template <class Isa>
ALIQUOT_INLINE inline Dividend<Halves<Isa>, Lanes<Isa>> dividend_of(const Lanes<Isa>& amount) noexcept {
    using Word = std::uint64_t;
    constexpr Word half_base = Word{1} << 32;
    constexpr Word upper = reciprocal<Word> / half_base;
    constexpr Word lower = reciprocal<Word> % half_base;
    const Lanes<Isa> high = (amount + half_range<Word>) >> 32;
    const Lanes<Isa> low = amount & (half_base - 1);
    const Lanes<Isa> middle = (multiply_32(high, lower) + multiply_32(low, upper)) >> 32;
    const Lanes<Isa> quotient = multiply_32(high, upper) - half_range_quotient<Word> + middle;
    // amount - 10'000 * quotient, term by term, so that each factor has 32 bits.
    const Lanes<Isa> remainder =
        low +
        (half_range_quotient<Word> * total_shares - half_range<Word>)+multiply_32(high, half_base % total_shares) -
        multiply_32(middle, total_shares);
    return {{quotient >> 32, quotient}, multiply_32(remainder, remainder_factor), sign_mask(amount)};
}

} // namespace aliquot::detail
