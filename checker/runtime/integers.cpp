// The integer functions of <stdlib.h> and <inttypes.h>.
#include "characters.hpp"
#include "primitives.hpp"

#include <cerrno>
#include <cinttypes>
#include <climits>
#include <cstdlib>
#include <limits>

using namespace assay::runtime;

namespace {

template <class Integer>
Integer magnitude_of(Integer value) {
    if (value == std::numeric_limits<Integer>::min()) fail("abs is given the most negative value");
    return value < 0 ? -value : value;
}

struct Number {
    unsigned long magnitude = 0;
    bool is_negative = false;
    bool overflows = false;

    bool fits(unsigned long largest) const { return !overflows && magnitude <= largest + (is_negative ? 1 : 0); }
    unsigned long wrapped() const { return is_negative ? -magnitude : magnitude; }
};

Number parse(const char* text, char** end, int base) {
    Number number;
    if (base < 0 || base == 1 || base > 36) {
        errno = EINVAL;
        return number;
    }
    const char* next = text;
    while (is_space(*next)) ++next;
    number.is_negative = *next == '-';
    if (*next == '-' || *next == '+') ++next;
    if ((base == 0 || base == 16) && *next == '0' && to_lower(next[1]) == 'x' && digit_value(next[2]) < 16) {
        base = 16;
        next += 2;
    } else if (base == 0) {
        base = *next == '0' ? 8 : 10;
    }
    const char* stop = text;
    for (; digit_value(*next) < base; stop = ++next) {
        const __uint128_t wider = __uint128_t{number.magnitude} * unsigned(base) + unsigned(digit_value(*next));
        if (wider > ULONG_MAX) number.overflows = true;
        number.magnitude = static_cast<unsigned long>(wider);
    }
    if (end != nullptr) *end = const_cast<char*>(stop);
    return number;
}

long parse_signed(const char* text, char** end, int base) {
    const Number number = parse(text, end, base);
    if (number.fits(LONG_MAX)) return long(number.wrapped());
    errno = ERANGE;
    return number.is_negative ? LONG_MIN : LONG_MAX;
}

unsigned long parse_unsigned(const char* text, char** end, int base) {
    const Number number = parse(text, end, base);
    if (!number.overflows) return number.wrapped();
    errno = ERANGE;
    return ULONG_MAX;
}

long parse_or_fail(const char* text, unsigned long largest, const char* function) {
    const Number number = parse(text, nullptr, 10);
    if (!number.fits(largest)) fail(function, " is given a number that its result cannot hold");
    return long(number.wrapped());
}

} // namespace

extern "C" {

int abs(int value) noexcept { return magnitude_of(value); }
long labs(long value) noexcept { return magnitude_of(value); }
long long llabs(long long value) noexcept { return magnitude_of(value); }
intmax_t imaxabs(intmax_t value) noexcept { return magnitude_of(value); }

div_t div(int dividend, int divisor) noexcept { return {dividend / divisor, dividend % divisor}; }
ldiv_t ldiv(long dividend, long divisor) noexcept { return {dividend / divisor, dividend % divisor}; }
lldiv_t lldiv(long long dividend, long long divisor) noexcept { return {dividend / divisor, dividend % divisor}; }
imaxdiv_t imaxdiv(intmax_t dividend, intmax_t divisor) noexcept { return {dividend / divisor, dividend % divisor}; }

long strtol(const char* text, char** end, int base) noexcept { return parse_signed(text, end, base); }
long long strtoll(const char* text, char** end, int base) noexcept { return parse_signed(text, end, base); }
intmax_t strtoimax(const char* text, char** end, int base) noexcept { return parse_signed(text, end, base); }
unsigned long strtoul(const char* text, char** end, int base) noexcept { return parse_unsigned(text, end, base); }
unsigned long long strtoull(const char* text, char** end, int base) noexcept { return parse_unsigned(text, end, base); }
uintmax_t strtoumax(const char* text, char** end, int base) noexcept { return parse_unsigned(text, end, base); }

int atoi(const char* text) noexcept { return int(parse_or_fail(text, INT_MAX, "atoi")); }
long atol(const char* text) noexcept { return parse_or_fail(text, LONG_MAX, "atol"); }
long long atoll(const char* text) noexcept { return parse_or_fail(text, LONG_MAX, "atoll"); }
}
