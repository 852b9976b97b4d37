// Formatting into memory, which is computed for integers, characters and strings.
#include "format.hpp"
#include "text.hpp"

#include <climits>
#include <cstdio>

using namespace assay::runtime;

namespace {

// Counts every character, and stores those that fit before the terminator.
class Writer {
public:
    Writer(char* buffer, size_t capacity) : buffer_(buffer), room_(capacity == 0 ? 0 : capacity - 1) {}

    size_t count() const { return count_; }
    size_t stored() const { return count_ < room_ ? count_ : room_; }

    void write(const Field& field) {
        if (field.kind == Field::Kind::floating) unsupported("formatting a floating-point number as text");
        if (field.kind == Field::Kind::pointer) unsupported("formatting a pointer as text");
        if (field.kind != Field::Kind::text && field.kind != Field::Kind::character) return write_integer(field);
        if (field.pads_with_zeros || field.is_alternative) fail("a printf format has 0 or # with %s or %c");
        const size_t padding = padding_for(field, field.kind == Field::Kind::text ? field.length : 1);
        if (!field.pads_right) repeat(' ', padding);
        if (field.kind == Field::Kind::character) put(char(field.value));
        for (size_t index = 0; index != field.length; ++index) put(field.text[index]);
        if (field.pads_right) repeat(' ', padding);
    }

private:
    static size_t excess(size_t wanted, size_t present) { return wanted > present ? wanted - present : 0; }
    static size_t padding_for(const Field& field, size_t length) { return excess(field.width, length); }

    static const char* prefix_of(const Field& field) {
        if (field.kind == Field::Kind::signed_integer) {
            if (long(field.value) < 0) return "-";
            if (field.shows_plus) return "+";
            return field.shows_space ? " " : "";
        }
        if (!field.is_alternative || field.value == 0) return "";
        if (field.letter == 'x') return "0x";
        return field.letter == 'X' ? "0X" : "";
    }

    static unsigned base_of(const Field& field) {
        if (field.letter == 'o') return 8;
        return field.letter == 'x' || field.letter == 'X' ? 16 : 10;
    }

    void write_integer(const Field& field) {
        const unsigned base = base_of(field);
        if (field.is_alternative && base == 10) fail("a printf format has # with a decimal conversion");
        const bool is_negative = field.kind == Field::Kind::signed_integer && long(field.value) < 0;
        constexpr size_t most_digits = 22;
        char digits[most_digits];
        size_t digit_count = 0;
        for (unsigned long rest = is_negative ? -field.value : field.value; digit_count != most_digits && rest != 0;
             rest /= base) {
            const auto digit = int(rest % base);
            digits[digit_count++] = char(digit < 10 ? '0' + digit : (field.letter == 'X' ? 'A' : 'a') + digit - 10);
        }
        const char* prefix = prefix_of(field);
        size_t zeros = excess(field.precision < 0 ? 1 : field.precision, digit_count);
        if (field.is_alternative && base == 8 && zeros == 0) zeros = 1;
        size_t padding = padding_for(field, length_of(prefix) + zeros + digit_count);
        if (field.pads_with_zeros && !field.pads_right && field.precision < 0) {
            zeros += padding;
            padding = 0;
        }
        if (!field.pads_right) repeat(' ', padding);
        while (*prefix != '\0') put(*prefix++);
        repeat('0', zeros);
        for (size_t index = most_digits; index-- != 0;) {
            if (index < digit_count) put(digits[index]);
        }
        if (field.pads_right) repeat(' ', padding);
    }

    void put(char character) {
        if (count_ < room_) buffer_[count_] = character;
        ++count_;
    }

    void repeat(char character, size_t times) {
        const size_t space = excess(room_, count_);
        if (times != 0 && space != 0) __builtin_memset(buffer_ + count_, character, times < space ? times : space);
        count_ += times;
    }

    char* buffer_;
    size_t room_;
    size_t count_ = 0;
};

// Only when the end is reached is it known how much of the buffer no source may overlap.
void write_fields(FormatReader& reader, Writer& writer, char* buffer, size_t capacity) {
    if (reader.is_done()) return;
    const Field field = reader.read();
    writer.write(field);
    write_fields(reader, writer, buffer, capacity);
    if (field.text == nullptr || capacity == 0) return;
    const bool reads_past_text = field.precision < 0 || field.length != size_t(field.precision);
    require_apart(buffer, writer.stored() + 1, field.text, field.length + (reads_past_text ? 1 : 0), "sprintf");
}

int format_into(char* buffer, size_t capacity, const char* format, va_list arguments) {
    FormatReader reader(format, arguments);
    Writer writer(buffer, capacity);
    write_fields(reader, writer, buffer, capacity);
    if (writer.count() > INT_MAX) unsupported("formatting more than INT_MAX characters");
    if (capacity != 0) buffer[writer.stored()] = '\0';
    return int(writer.count());
}

} // namespace

extern "C" {

int vsnprintf(char* buffer, size_t capacity, const char* format, va_list arguments) noexcept {
    return format_into(buffer, capacity, format, arguments);
}

int vsprintf(char* buffer, const char* format, va_list arguments) noexcept {
    return format_into(buffer, no_limit, format, arguments);
}

int snprintf(char* buffer, size_t capacity, const char* format, ...) noexcept {
    va_list arguments;
    va_start(arguments, format);
    const int count = format_into(buffer, capacity, format, arguments);
    va_end(arguments);
    return count;
}

int sprintf(char* buffer, const char* format, ...) noexcept {
    va_list arguments;
    va_start(arguments, format);
    const int count = format_into(buffer, no_limit, format, arguments);
    va_end(arguments);
    return count;
}
}
