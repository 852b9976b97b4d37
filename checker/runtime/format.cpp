#include "format.hpp"

#include "characters.hpp"
#include "text.hpp"

namespace assay::runtime {
namespace {

bool is_one_of(char letter, const char* letters) {
    while (*letters != '\0' && *letters != letter) ++letters;
    return *letters != '\0';
}

} // namespace

FormatReader::FormatReader(const char* format, va_list arguments) noexcept : next_(format) {
    va_copy(arguments_, arguments);
}

template <class T>
T FormatReader::argument() noexcept {
    const T value = va_arg(arguments_, T);
    require_initialised(value);
    return value;
}

bool FormatReader::accept(char wanted) noexcept {
    if (*next_ != wanted) return false;
    ++next_;
    return true;
}

int FormatReader::read_number() noexcept {
    if (accept('*')) return argument<int>();
    int number = 0;
    while (is_digit(*next_)) number = number * 10 + digit_value(*next_++);
    return number;
}

void FormatReader::read_flags(Field& field) noexcept {
    // The ' flag groups no digits in the "C" locale.
    for (; is_one_of(*next_, "-0+ #'"); ++next_) {
        if (*next_ == '-') field.pads_right = true;
        if (*next_ == '0') field.pads_with_zeros = true;
        if (*next_ == '+') field.shows_plus = true;
        if (*next_ == ' ') field.shows_space = true;
        if (*next_ == '#') field.is_alternative = true;
    }
}

void FormatReader::read_width_and_precision(Field& field) noexcept {
    const long width = read_number();
    if (width < 0) field.pads_right = true;
    field.width = width < 0 ? -width : width;
    if (accept('.')) field.precision = read_number();
}

FormatReader::Size FormatReader::read_size() noexcept {
    if (accept('h')) return accept('h') ? Size::of_char : Size::of_short;
    if (accept('L')) return Size::of_long_double;
    if (accept('j') || accept('z') || accept('t')) return Size::of_long;
    if (!accept('l')) return Size::of_int;
    accept('l');
    return Size::of_long;
}

unsigned long FormatReader::read_integer(Size size, bool is_signed) noexcept {
    if (size == Size::of_long) return argument<unsigned long>();
    const int value = argument<int>();
    if (size == Size::of_char) return is_signed ? long{static_cast<signed char>(value)} : value & 0xff;
    if (size == Size::of_short) return is_signed ? long{static_cast<short>(value)} : value & 0xffff;
    return is_signed ? long{value} : long{unsigned(value)};
}

void FormatReader::read_argument(Field& field, Size size) noexcept {
    const char letter = field.letter;
    if (is_one_of(letter, "diuoxX") && size != Size::of_long_double) {
        const bool is_signed = letter == 'd' || letter == 'i';
        field.kind = is_signed ? Field::Kind::signed_integer : Field::Kind::unsigned_integer;
        field.value = read_integer(size, is_signed);
    } else if (letter == 's' && size == Size::of_int) {
        field.text = argument<const char*>();
        if (field.text == nullptr) fail("a null pointer is printed with %s");
        field.length = length_of(field.text, field.precision < 0 ? no_limit : field.precision);
    } else if (letter == 'c' && size == Size::of_int) {
        field.kind = Field::Kind::character;
        field.value = read_integer(Size::of_char, false);
    } else if (letter == 'p' && size == Size::of_int) {
        field.kind = Field::Kind::pointer;
        argument<void*>();
    } else if (is_one_of(letter, "fFeEgGaA") && size != Size::of_char && size != Size::of_short) {
        field.kind = Field::Kind::floating;
        size == Size::of_long_double ? void(argument<long double>()) : void(argument<double>());
    } else if (is_one_of(letter, "n$mCSbBqZI") || (size != Size::of_int && is_one_of(letter, "csdiuoxX"))) {
        const char name[] = {letter, '\0'};
        unsupported("a printf conversion with ", name);
    } else {
        fail("a printf format has an invalid conversion");
    }
}

Field FormatReader::read() noexcept {
    Field field;
    if (!accept('%') || *next_ == '%') {
        field.text = next_;
        do {
            ++next_;
            ++field.length;
        } while (*next_ != '%' && *next_ != '\0');
        return field;
    }
    read_flags(field);
    read_width_and_precision(field);
    const Size size = read_size();
    field.letter = *next_++;
    read_argument(field, size);
    return field;
}

} // namespace assay::runtime
