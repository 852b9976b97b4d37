// Several 64-bit words in one vector, with what the generic arithmetic asks of a word.
#pragma once

#include <aliquot/detail/arithmetic.hpp>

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

    // The same value in every lane.
    ALIQUOT_INLINE Lanes(std::uint64_t value) noexcept : lanes_(Vector{} + value) {}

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

    ALIQUOT_INLINE Lanes low_half() const noexcept { return Lanes(lanes_ & 0xffff'ffffU); }

    ALIQUOT_INLINE friend Lanes sign_mask(const Lanes& value) noexcept {
        return Lanes(reinterpret_cast<Vector>(reinterpret_cast<typename Isa::Signed>(value.lanes_) >> 63));
    }

    ALIQUOT_INLINE friend Lanes multiply_32(const Lanes& left, const Lanes& right) noexcept {
        Vector product;
        Isa::multiply_32(product, left.lanes_, right.lanes_);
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

template <class Isa>
ALIQUOT_INLINE inline Lanes<Isa> multiply_quotient(const Halves<Isa>& quotient, std::uint32_t share) noexcept {
    return (multiply_32(quotient.high, share) << 32) + multiply_32(quotient.low, share);
}

// Divides values below 2^32.
template <class Isa>
ALIQUOT_INLINE inline Divided<Lanes<Isa>, Lanes<Isa>> divide_half(const Lanes<Isa>& half) noexcept {
    constexpr std::uint64_t reciprocal = 3'518'437'209;
    constexpr int shift = 45;
    static_assert(is_exact_reciprocal(reciprocal, shift, std::uint64_t{1} << 32));
    const auto quotient = multiply_32(half, reciprocal) >> shift;
    return {quotient, half - multiply_32(quotient, total_shares)};
}

template <class Isa>
ALIQUOT_INLINE inline Divided<Halves<Isa>, Lanes<Isa>> divide(const Lanes<Isa>& magnitude) noexcept {
    const auto high = divide_half(magnitude >> 32);
    const auto low = divide_half(magnitude.low_half());
    const auto carry = divide_half(multiply_32(high.remainder, 7296) + low.remainder);
    return {{high.quotient, multiply_32(high.remainder, 429496) + low.quotient + carry.quotient}, carry.remainder};
}

} // namespace aliquot::detail
