#include "support/integer.hpp"

#include <gmp.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

namespace assay {
namespace {

using Magnitude = unsigned __int128;

Magnitude magnitude(__int128 value) { return value < 0 ? -Magnitude(value) : Magnitude(value); }

// GMP writes each result here, so that only those that turn out big cost an allocation.
mpz_ptr scratch() {
    thread_local mpz_t value;
    thread_local bool is_initialised = false;
    if (!std::exchange(is_initialised, true)) mpz_init(value);
    return value;
}

// They follow the header.
template <class Big>
mp_limb_t* limbs_of(Big* big) {
    return reinterpret_cast<mp_limb_t*>(big + 1);
}

template <class Word>
Word divide_down(Word a, Word b) {
    const Word quotient = a / b;
    return quotient - Word(quotient * b != a && (a < 0) != (b < 0));
}

} // namespace

// Lets GMP read an Integer in place.
class Integer::View {
public:
    explicit View(const Integer& source) {
        const Magnitude size = magnitude(source.small_);
        limbs_ = {mp_limb_t(size), mp_limb_t(size >> 64)};
        const int count = source.big_ != nullptr ? source.big_->size : source.sign() * (limbs_[1] != 0 ? 2 : 1);
        const mpz_t value = MPZ_ROINIT_N(source.big_ != nullptr ? limbs_of(source.big_) : limbs_.data(), count);
        value_[0] = value[0];
    }
    View(const View&) = delete;
    operator mpz_srcptr() const { return value_; }

private:
    std::array<mp_limb_t, 2> limbs_{};
    mpz_t value_;
};

Integer Integer::from_scratch() {
    const mpz_srcptr value = scratch();
    const std::size_t size = mpz_size(value);
    if (size <= 2 && mpz_getlimbn(value, 1) >> 63 == 0) {
        const auto low = __int128(Magnitude(mpz_getlimbn(value, 1)) << 64 | mpz_getlimbn(value, 0));
        return small(mpz_sgn(value) < 0 ? -low : low);
    }
    Integer result;
    result.big_ = new (operator new(sizeof(Big) + size * sizeof(mp_limb_t))) Big{1, mpz_sgn(value) * int(size)};
    for (std::size_t index = 0; index < size; ++index)
        limbs_of(result.big_)[index] = mpz_getlimbn(value, mp_size_t(index));
    return result;
}

Integer Integer::from_words(const std::uint64_t* least_first, std::size_t count) {
    mpz_import(scratch(), count, -1, sizeof(std::uint64_t), 0, 0, least_first);
    return from_scratch();
}

Integer Integer::compute(Operation operation, const Integer& a, const Integer& b) {
    // Most operands of a large number are zero, one or a power of two, and need no general routine.
    const bool words = a.is_word() && b.is_word();
    switch (operation) {
    case Operation::add:
        if (a.is_zero()) return b;
        [[fallthrough]];
    case Operation::subtract:
        if (b.is_zero()) return a;
        break;
    case Operation::multiply:
        if (a.is_zero() || b == 1) return a;
        if (b.is_zero() || a == 1) return b;
        if (both_small(a, b) && a.bit_length() + b.bit_length() <= 127) return small(a.small_ * b.small_);
        break;
    case Operation::floor_divide:
        if (b.is_zero()) throw std::logic_error("a division by zero");
        if (a.is_zero() || b == 1) return a;
        if (words && b.small_ > 0) return divide_down(std::int64_t(a.small_), std::int64_t(b.small_));
        if (b.is_power_of_two()) return a >> b.trailing_zeros();
        if (both_small(a, b)) return small(divide_down<__int128>(a.small_, b.small_));
        break;
    case Operation::gcd:
        if (a.is_zero() || b.is_zero()) return abs(a.is_zero() ? b : a);
        if (a.has_one_bit() || b.has_one_bit()) return power_of_two(std::min(a.trailing_zeros(), b.trailing_zeros()));
        if (words) return std::gcd(std::uint64_t(magnitude(a.small_)), std::uint64_t(magnitude(b.small_)));
        break;
    case Operation::bit_and:
        if (both_small(a, b) && (a.small_ & b.small_) != excluded) return small(a.small_ & b.small_);
        break;
    }
    const View left(a);
    const View right(b);
    switch (operation) {
    case Operation::add: mpz_add(scratch(), left, right); break;
    case Operation::subtract: mpz_sub(scratch(), left, right); break;
    case Operation::multiply: mpz_mul(scratch(), left, right); break;
    case Operation::floor_divide: mpz_fdiv_q(scratch(), left, right); break;
    case Operation::gcd: mpz_gcd(scratch(), left, right); break;
    case Operation::bit_and: mpz_and(scratch(), left, right); break;
    }
    return from_scratch();
}

int Integer::compare(const Integer& a, const Integer& b) {
    if (a.big_ == nullptr) return -b.sign();
    if (b.big_ == nullptr) return a.sign();
    if (a.big_->size != b.big_->size) return a.big_->size < b.big_->size ? -1 : 1;
    return a.sign() * mpn_cmp(limbs_of(a.big_), limbs_of(b.big_), std::abs(a.big_->size));
}

Integer Integer::operator<<(unsigned count) const {
    if (big_ == nullptr && bit_length() + count <= 127) return small(small_ << count);
    mpz_mul_2exp(scratch(), View(*this), count);
    return from_scratch();
}

Integer Integer::operator>>(unsigned count) const {
    if (big_ == nullptr) return small(small_ >> std::min(count, 127U));
    mpz_fdiv_q_2exp(scratch(), View(*this), count);
    return from_scratch();
}

Integer Integer::wrap_large(unsigned width) const {
    if (sign() >= 0 && bit_length() <= width) return *this;
    mpz_fdiv_r_2exp(scratch(), View(*this), width);
    return from_scratch();
}

Integer Integer::wrap_signed(unsigned width) const {
    if (bit_length() < width) return *this;
    const Integer value = wrap(width);
    return value.bit_length() == width ? value - power_of_two(width) : value;
}

unsigned Integer::bit_length() const {
    if (big_ != nullptr) {
        const std::size_t top = std::abs(big_->size) - 1;
        return 64 * top + std::bit_width(limbs_of(big_)[top]);
    }
    const Magnitude size = magnitude(small_);
    const auto high = std::uint64_t(size >> 64);
    return high != 0 ? 64 + std::bit_width(high) : std::bit_width(std::uint64_t(size));
}

unsigned Integer::trailing_zeros() const {
    if (big_ == nullptr)
        return std::uint64_t(small_) != 0 ? std::countr_zero(std::uint64_t(small_))
                                          : 64 + std::countr_zero(std::uint64_t(small_ >> 64));
    unsigned index = 0;
    while (limbs_of(big_)[index] == 0) ++index;
    return 64 * index + std::countr_zero(limbs_of(big_)[index]);
}

std::uint64_t Integer::low_word_of_big() const {
    const mp_limb_t low = limbs_of(big_)[0];
    return sign() < 0 ? -low : low;
}

std::string Integer::to_string(int base) const {
    const View view(*this);
    std::string text(mpz_sizeinbase(view, base) + 2, '\0');
    mpz_get_str(text.data(), base, view);
    text.resize(text.find('\0'));
    return text;
}

} // namespace assay
