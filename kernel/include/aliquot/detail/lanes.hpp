// Several 64-bit words in one vector, with what the generic arithmetic asks of a word.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>
#include <cstdint>

namespace aliquot::detail {

inline constexpr std::uint64_t half_base = std::uint64_t{1} << 32;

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
    ALIQUOT_INLINE Lanes operator^(const Lanes& other) const noexcept { return Lanes(lanes_ ^ other.lanes_); }
    ALIQUOT_INLINE Lanes operator<<(int bits) const noexcept { return Lanes(lanes_ << bits); }
    ALIQUOT_INLINE Lanes operator>>(int bits) const noexcept { return Lanes(lanes_ >> bits); }

    ALIQUOT_INLINE Lanes low_half() const noexcept { return Lanes(lanes_ & (half_base - 1)); }

    ALIQUOT_INLINE friend Lanes sign_mask(const Lanes& value) noexcept {
        return Lanes(reinterpret_cast<Vector>(reinterpret_cast<typename Isa::Signed>(value.lanes_) >> 63));
    }

    // Each lane and the factor are below 2^32.
    ALIQUOT_INLINE friend Lanes multiply_32(const Lanes& value, std::uint64_t factor) noexcept {
        Vector product;
        Isa::multiply_32(product, value.lanes_, factor);
        return Lanes(product);
    }

private:
    ALIQUOT_INLINE explicit Lanes(const Vector& lanes) noexcept : lanes_(lanes) {}

    Vector lanes_;
};

// A quotient as high * 2^32 + low. Lanes multiply only 32 bits by 32.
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
ALIQUOT_INLINE inline Lanes<Isa> multiply_quotient(const Halves<Isa>& quotient, const LaneShare& share) noexcept {
    return (multiply_32(quotient.high, share.plain) << 32) + multiply_32(quotient.low, share.plain);
}

template <class Isa>
ALIQUOT_INLINE inline Lanes<Isa> multiply_remainder(const Lanes<Isa>& remainder, const LaneShare& share) noexcept {
    return multiply_32(multiply_32(remainder, remainder_factor), share.scaled);
}

// Divides values below 2^(32 + Dropped). 10'000 is a multiple of 2^Dropped, so the quotient does not depend on that
// many low bits, and what is left without them fits the multiplier.
template <int Dropped, class Isa>
ALIQUOT_INLINE inline Divided<Lanes<Isa>, Lanes<Isa>> divide_short(const Lanes<Isa>& value) noexcept {
    constexpr std::uint64_t reciprocal = 3'518'437'209;
    constexpr int shift = 45;
    static_assert(total_shares % (1U << Dropped) == 0 && is_exact_reciprocal(reciprocal, shift, half_base));
    const Lanes<Isa> quotient = multiply_32(value >> Dropped, reciprocal) >> (shift - Dropped);
    return {quotient, value - multiply_32(quotient, total_shares)};
}

template <class Isa>
ALIQUOT_INLINE inline Divided<Halves<Isa>, Lanes<Isa>> divide(const Lanes<Isa>& magnitude) noexcept {
    const auto high = divide_short<0>(magnitude >> 32);
    // Left to divide: high.remainder * 2^32 + the low half. That is below 10'000 * 2^32, so its quotient is one half.
    const auto low = divide_short<4>(multiply_32(high.remainder, half_base % total_shares) + magnitude.low_half());
    return {{high.quotient, multiply_32(high.remainder, half_base / total_shares) + low.quotient}, low.remainder};
}

} // namespace aliquot::detail
