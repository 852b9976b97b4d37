// Printing to stdout and stderr. The arguments are checked, nothing is written, and the result is arbitrary.
#include "format.hpp"
#include "text.hpp"

#include <cstdio>

using namespace assay::runtime;

namespace {

BOOKKEEPING FILE standard_files[2];

int result_on(const FILE* file) {
    if (file == nullptr) fail("a null FILE is printed to");
    if (file != &standard_files[0] && file != &standard_files[1]) unsupported("a FILE other than stdout and stderr");
    return unspecified_int();
}

int print_formatted(const FILE* file, const char* format, va_list arguments) {
    for (FormatReader reader(format, arguments); !reader.is_done();) reader.read();
    return result_on(file);
}

int print_string(const FILE* file, const char* text) {
    length_of(text);
    return result_on(file);
}

int print_character(const FILE* file, int character) {
    return result_on(file) < 0 ? EOF : static_cast<unsigned char>(character);
}

} // namespace

extern "C" {

BOOKKEEPING FILE* stdout = &standard_files[0];
BOOKKEEPING FILE* stderr = &standard_files[1];

int vprintf(const char* format, va_list arguments) { return print_formatted(stdout, format, arguments); }

int vfprintf(FILE* file, const char* format, va_list arguments) { return print_formatted(file, format, arguments); }

int printf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int result = print_formatted(stdout, format, arguments);
    va_end(arguments);
    return result;
}

int fprintf(FILE* file, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int result = print_formatted(file, format, arguments);
    va_end(arguments);
    return result;
}

int puts(const char* text) { return print_string(stdout, text); }
int fputs(const char* text, FILE* file) { return print_string(file, text); }

int putchar(int character) { return print_character(stdout, character); }
int putc(int character, FILE* file) { return print_character(file, character); }
int fputc(int character, FILE* file) { return print_character(file, character); }

void perror(const char* text) {
    if (text != nullptr) length_of(text);
}

// The bytes need not be initialised: structs are written with their padding.
size_t fwrite(const void* start, size_t size, size_t count, FILE* file) {
    require_readable_array(start, count, size, "fwrite");
    const int written = result_on(file);
    if (size == 0) return 0;
    return written >= 0 && size_t(written) < count ? size_t(written) : count;
}

int fflush(FILE* file) { return result_on(file != nullptr ? file : stdout) < 0 ? EOF : 0; }
}
