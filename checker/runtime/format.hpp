// Reads a printf format together with its arguments.
#pragma once

#include <cstdarg>
#include <cstddef>

namespace assay::runtime {

// A run of literal text, or one conversion with its argument.
struct Field {
    enum class Kind { text, character, signed_integer, unsigned_integer, floating, pointer };

    Kind kind = Kind::text;
    char letter = 's';
    bool pads_right = false;
    bool pads_with_zeros = false;
    bool shows_plus = false;
    bool shows_space = false;
    bool is_alternative = false;
    std::size_t width = 0;
    // Negative if there is none.
    int precision = -1;

    const char* text = nullptr;
    std::size_t length = 0;
    // An integer is extended by its sign or by zeros.
    unsigned long value = 0;
};

class FormatReader {
public:
    FormatReader(const char* format, va_list arguments) noexcept;
    FormatReader(const FormatReader&) = delete;
    ~FormatReader() { va_end(arguments_); }

    bool is_done() const noexcept { return *next_ == '\0'; }
    // Fails unless the field's argument is present and initialised, and a string can be read.
    Field read() noexcept;

private:
    enum class Size { of_char, of_short, of_int, of_long, of_long_double };

    bool accept(char wanted) noexcept;
    int read_number() noexcept;
    void read_flags(Field& field) noexcept;
    void read_width_and_precision(Field& field) noexcept;
    Size read_size() noexcept;
    void read_argument(Field& field, Size size) noexcept;
    unsigned long read_integer(Size size, bool is_signed) noexcept;
    template <class T>
    T argument() noexcept;

    const char* next_;
    va_list arguments_;
};

} // namespace assay::runtime
