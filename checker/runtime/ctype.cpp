// <ctype.h>, in the "C" locale. As in glibc, a true result is the bit of the class.
#include "characters.hpp"
#include "primitives.hpp"

#include <array>
#include <cctype>
#include <cstdio>

using namespace assay::runtime;

namespace {

constexpr bool is_letter(int value) { return is_lower(to_lower(value)); }
constexpr bool is_letter_or_digit(int value) { return is_letter(value) || is_digit(value); }
constexpr bool is_hex_digit(int value) { return digit_value(value) < 16; }
constexpr bool is_blank(int value) { return value == ' ' || value == '\t'; }
constexpr bool is_control(int value) { return is_between(value, 0, 31) || value == 127; }
constexpr bool is_printable(int value) { return is_between(value, ' ', '~'); }
constexpr bool is_visible(int value) { return is_between(value, '!', '~'); }
constexpr bool is_punctuation(int value) { return is_visible(value) && !is_letter_or_digit(value); }

int checked(int value) {
    if (!is_between(value, EOF, 255)) fail("a function of <ctype.h> is given neither an unsigned char nor EOF");
    return value;
}

#define FOR_EACH_CLASS(APPLY)        \
    APPLY(alnum, is_letter_or_digit) \
    APPLY(alpha, is_letter)          \
    APPLY(blank, is_blank)           \
    APPLY(cntrl, is_control)         \
    APPLY(digit, is_digit)           \
    APPLY(graph, is_visible)         \
    APPLY(lower, is_lower)           \
    APPLY(print, is_printable)       \
    APPLY(punct, is_punctuation)     \
    APPLY(space, is_space)           \
    APPLY(upper, is_upper)           \
    APPLY(xdigit, is_hex_digit)

constexpr int classes_of(int value) {
    int bits = 0;
#define ADD_BIT(name, test) bits |= test(value) ? _IS##name : 0;
    FOR_EACH_CLASS(ADD_BIT)
    return bits;
}

// In C, the header's macros index these. They start at EOF, so that any other negative index is out of bounds.
template <class Entry, int (*entry_for)(int)>
const Entry** table() {
    static constexpr auto entries = [] {
        std::array<Entry, 257> all{};
        for (int value = EOF; value <= 255; ++value) all[value - EOF] = Entry(entry_for(value));
        return all;
    }();
    BOOKKEEPING static constinit const Entry* origin = &entries[-EOF];
    return &origin;
}

} // namespace

extern "C" {

#define DEFINE_TEST(name, test) \
    int is##name(int value) noexcept { return test(checked(value)) ? _IS##name : 0; }
FOR_EACH_CLASS(DEFINE_TEST)

int isascii(int value) noexcept { return int(is_between(value, 0, 127)); }
int tolower(int value) noexcept { return to_lower(checked(value)); }
int toupper(int value) noexcept { return to_upper(checked(value)); }

const unsigned short** __ctype_b_loc() noexcept { return table<unsigned short, classes_of>(); }
const int** __ctype_tolower_loc() noexcept { return table<int, to_lower>(); }
const int** __ctype_toupper_loc() noexcept { return table<int, to_upper>(); }
}
