// Integers of any size. Those of up to 127 bits live in the object; GMP computes with the rest.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

namespace assay {

class Integer {
public:
    Integer() = default;
    template <std::integral T>
        requires(sizeof(T) <= sizeof(std::int64_t))
    Integer(T value) : small_(value) {}
    Integer(const Integer& other) : small_(other.small_), big_(other.big_) {
        if (big_ != nullptr) ++big_->owners;
    }
    Integer(Integer&& other) noexcept : small_(other.small_), big_(std::exchange(other.big_, nullptr)) {}
    Integer& operator=(Integer other) noexcept {
        small_ = other.small_;
        std::swap(big_, other.big_);
        return *this;
    }
    ~Integer() {
        if (big_ != nullptr && --big_->owners == 0) operator delete(big_);
    }

    static Integer power_of_two(unsigned exponent) { return Integer(1) << exponent; }
    static Integer all_ones(unsigned width) { return power_of_two(width) - 1; }
    static Integer from_words(const std::uint64_t* least_first, std::size_t count);

    int sign() const { return big_ != nullptr ? (big_->size < 0 ? -1 : 1) : int(small_ > 0) - int(small_ < 0); }
    bool is_zero() const { return big_ == nullptr && small_ == 0; }
    bool is_power_of_two() const { return sign() > 0 && has_one_bit(); }
    // Of the magnitude.
    unsigned bit_length() const;
    // The value must not be zero.
    unsigned trailing_zeros() const;
    // In two's complement, as are the bitwise operators.
    bool bit(unsigned index) const { return ((*this >> index).low_word() & 1) != 0; }
    std::uint64_t low_word() const { return big_ == nullptr ? std::uint64_t(small_) : low_word_of_big(); }
    std::size_t hash() const { return low_word() * 0x9e37'79b9'7f4a'7c15 + (is_word() ? 0 : bit_length()); }
    std::string to_string(int base = 10) const;

    // The value that is congruent modulo 2^width, in the unsigned or the signed range.
    Integer wrap(unsigned width) const {
        if (big_ != nullptr || width > 127) return wrap_large(width);
        return small(__int128(small_ & ((static_cast<unsigned __int128>(1) << width) - 1)));
    }
    Integer wrap_signed(unsigned width) const;

    friend Integer operator+(const Integer& a, const Integer& b) {
        __int128 sum = 0;
        if (both_small(a, b) && !__builtin_add_overflow(a.small_, b.small_, &sum) && sum != excluded) return small(sum);
        return compute(Operation::add, a, b);
    }
    friend Integer operator-(const Integer& a, const Integer& b) {
        __int128 gap = 0;
        if (both_small(a, b) && !__builtin_sub_overflow(a.small_, b.small_, &gap) && gap != excluded) return small(gap);
        return compute(Operation::subtract, a, b);
    }
    friend Integer operator*(const Integer& a, const Integer& b) {
        if (a.is_word() && b.is_word()) return small(__int128(std::int64_t(a.small_)) * std::int64_t(b.small_));
        return compute(Operation::multiply, a, b);
    }
    Integer operator-() const { return Integer() - *this; }
    Integer& operator+=(const Integer& other) { return *this = *this + other; }
    Integer& operator-=(const Integer& other) { return *this = *this - other; }
    Integer& operator*=(const Integer& other) { return *this = *this * other; }

    friend Integer floor_div(const Integer& a, const Integer& b) { return compute(Operation::floor_divide, a, b); }
    friend Integer ceil_div(const Integer& a, const Integer& b) { return -floor_div(-a, b); }
    friend Integer floor_mod(const Integer& a, const Integer& b) { return a - floor_div(a, b) * b; }
    friend Integer gcd(const Integer& a, const Integer& b) { return compute(Operation::gcd, a, b); }
    friend Integer abs(const Integer& a) { return a.sign() < 0 ? -a : a; }

    friend Integer operator&(const Integer& a, const Integer& b) { return compute(Operation::bit_and, a, b); }
    friend Integer operator|(const Integer& a, const Integer& b) { return a + b - (a & b); }
    friend Integer operator^(const Integer& a, const Integer& b) { return (a | b) - (a & b); }
    Integer operator<<(unsigned count) const;
    // Rounds down.
    Integer operator>>(unsigned count) const;

    friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
        if (both_small(a, b)) return __int128(a.small_) <=> __int128(b.small_);
        return compare(a, b) <=> 0;
    }
    friend bool operator==(const Integer& a, const Integer& b) {
        return a.big_ == nullptr || b.big_ == nullptr ? a.big_ == b.big_ && a.small_ == b.small_ : compare(a, b) == 0;
    }

private:
    enum class Operation : std::uint8_t { add, subtract, multiply, floor_divide, gcd, bit_and };
    // Immutable and shared. Its limbs follow it in memory; `size` counts them and carries the sign.
    struct Big {
        std::int32_t owners;
        std::int32_t size;
    };
    class View;
    using Packed [[gnu::aligned(8)]] = __int128;

    // Left to the big form so that a small value can always be negated.
    static constexpr __int128 excluded = __int128(1) << 127;

    static bool both_small(const Integer& a, const Integer& b) { return a.big_ == nullptr && b.big_ == nullptr; }
    bool is_word() const { return big_ == nullptr && small_ == std::int64_t(small_); }
    // In its magnitude, which is not zero.
    bool has_one_bit() const { return trailing_zeros() + 1 == bit_length(); }
    static Integer small(__int128 value) {
        Integer result;
        result.small_ = value;
        return result;
    }
    static Integer compute(Operation operation, const Integer& a, const Integer& b);
    static int compare(const Integer& a, const Integer& b);
    static Integer from_scratch();
    std::uint64_t low_word_of_big() const;
    Integer wrap_large(unsigned width) const;

    Packed small_ = 0;
    Big* big_ = nullptr;
};

} // namespace assay
