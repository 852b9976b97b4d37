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
        if (source.big_ != nullptr) {
            mpz_roinit_n(value_, reinterpret_cast<const mp_limb_t*>(source.big_ + 1), source.big_->size);
        } else {
            const Magnitude size = magnitude(source.small_);
            limbs_ = {mp_limb_t(size), mp_limb_t(size >> 64)};
            mpz_roinit_n(value_, limbs_.data(), source.small_ < 0 ? -2 : 2);
        }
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
    std::copy_n(mpz_limbs_read(value), size, reinterpret_cast<mp_limb_t*>(result.big_ + 1));
    return result;
}

void Integer::release() {
    if (--big_->owners == 0) operator delete(big_);
}

Integer Integer::from_words(const std::uint64_t* least_first, std::size_t count) {
    mpz_import(scratch(), count, -1, sizeof(std::uint64_t), 0, 0, least_first);
    return from_scratch();
}

Integer Integer::compute(Operation operation, const Integer& a, const Integer& b) {
    if (operation == Operation::floor_divide && b.is_zero()) throw std::logic_error("a division by zero");
    const bool words = a.is_word() && b.is_word();
    if (both_small(a, b)) {
        if (operation == Operation::bit_and && (a.small_ & b.small_) != excluded) return small(a.small_ & b.small_);
        if (operation == Operation::floor_divide) {
            if (words && b.small_ > 0) return divide_down(std::int64_t(a.small_), std::int64_t(b.small_));
            return small(divide_down<__int128>(a.small_, b.small_));
        }
        if (operation == Operation::gcd && words) {
            return std::gcd(std::uint64_t(magnitude(a.small_)), std::uint64_t(magnitude(b.small_)));
        }
        if (operation == Operation::multiply && a.bit_length() + b.bit_length() <= 127) {
            return small(a.small_ * b.small_);
        }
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
    return mpz_cmp(View(a), View(b));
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

Integer Integer::wrap(unsigned width) const {
    if (big_ == nullptr && width <= 127) return small(__int128(Magnitude(small_) & ((Magnitude(1) << width) - 1)));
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
    if (big_ != nullptr) return mpz_sizeinbase(View(*this), 2);
    const Magnitude size = magnitude(small_);
    const auto high = std::uint64_t(size >> 64);
    return high != 0 ? 64 + std::bit_width(high) : std::bit_width(std::uint64_t(size));
}

unsigned Integer::trailing_zeros() const {
    return low_word() != 0 ? std::countr_zero(low_word()) : mpz_scan1(View(*this), 0);
}

std::uint64_t Integer::low_word() const {
    if (big_ == nullptr) return std::uint64_t(small_);
    const mp_limb_t low = mpz_getlimbn(View(*this), 0);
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
