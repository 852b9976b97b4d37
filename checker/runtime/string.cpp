// <string.h>, and the wide functions that std::wstring uses.
#include "characters.hpp"
#include "text.hpp"

#include <cstddef>

using namespace assay::runtime;
using std::size_t;

extern "C" void* malloc(size_t size) noexcept;

namespace {

int difference(char left, char right) { return static_cast<unsigned char>(left) - static_cast<unsigned char>(right); }

int difference(wchar_t left, wchar_t right) { return int(left > right) - int(left < right); }

int difference_without_case(char left, char right) { return difference(char(to_lower(left)), char(to_lower(right))); }

template <class Char>
int compare_arrays(const Char* left, const Char* right, size_t count, const char* function) {
    require_readable_array(left, count, sizeof(Char), function);
    require_readable_array(right, count, sizeof(Char), function);
    for (size_t index = 0; index != count; ++index) {
        if (left[index] != right[index]) return difference(left[index], right[index]);
    }
    return 0;
}

// Both must be terminated, even if they differ early.
int compare_strings(const char* left, const char* right, size_t limit, int (*compare)(char, char)) {
    if (limit == no_limit) {
        length_of(left);
        length_of(right);
    }
    for (size_t index = 0; index != limit; ++index) {
        const int order = compare(left[index], right[index]);
        if (order != 0 || left[index] == '\0') return order;
    }
    return 0;
}

template <class Char>
Char* find_first(const Char* start, Char wanted, size_t count) {
    for (size_t index = 0; index != count; ++index) {
        if (start[index] == wanted) return const_cast<Char*>(start + index);
    }
    return nullptr;
}

char* find_last(const char* start, char wanted, size_t count) {
    const char* found = nullptr;
    for (size_t index = 0; index != count; ++index) {
        if (start[index] == wanted) found = start + index;
    }
    return const_cast<char*>(found);
}

// How many characters at the start are in the set, or are not.
size_t span_of(const char* text, const char* set, bool are_members) {
    const size_t length = length_of(text);
    const size_t set_size = length_of(set);
    size_t span = 0;
    while (span != length && (find_first(set, text[span], set_size) != nullptr) == are_members) ++span;
    return span;
}

// The checker finds every overlap but an exact one.
void* copy(void* destination, const void* source, size_t size, const char* function) {
    if (size != 0 && destination == source) fail(function, " is given a source that overlaps its destination");
    return __builtin_memcpy(destination, source, size);
}

// Returns the copy's terminator.
char* copy_string(char* destination, const char* source, const char* function) {
    const size_t length = length_of(source);
    copy(destination, source, length + 1, function);
    return destination + length;
}

// Copies at most `limit` characters, and fills what is left of `size` with zeros.
void copy_padded(char* destination, size_t size, const char* source, size_t limit, const char* function) {
    const size_t length = length_of(source, limit);
    __builtin_memmove(destination, source, length);
    __builtin_memset(destination + length, 0, size - length);
    require_apart(destination, size, source, length == limit ? length : length + 1, function);
}

char* duplicate(const char* text, size_t length) {
    auto* result = static_cast<char*>(malloc(length + 1));
    if (result == nullptr) return nullptr;
    __builtin_memcpy(result, text, length);
    result[length] = '\0';
    return result;
}

char* next_token(char* text, const char* separators, char*& rest) {
    if (text == nullptr) text = rest;
    text += span_of(text, separators, true);
    rest = text + span_of(text, separators, false);
    if (*text == '\0') return nullptr;
    if (*rest != '\0') *rest++ = '\0';
    return text;
}

size_t wide_size(size_t count) {
    if (count >= size_limit / sizeof(wchar_t)) fail("a count of wide characters is larger than any object");
    return count * sizeof(wchar_t);
}

} // namespace

extern "C" {

void* memcpy(void* destination, const void* source, size_t size) { return copy(destination, source, size, "memcpy"); }

void* mempcpy(void* destination, const void* source, size_t size) {
    return static_cast<char*>(copy(destination, source, size, "mempcpy")) + size;
}

void* memmove(void* destination, const void* source, size_t size) {
    return __builtin_memmove(destination, source, size);
}

void* memset(void* destination, int value, size_t size) { return __builtin_memset(destination, value, size); }

void bzero(void* destination, size_t size) { __builtin_memset(destination, 0, size); }

void explicit_bzero(void* destination, size_t size) { __builtin_memset(destination, 0, size); }

int memcmp(const void* left, const void* right, size_t size) {
    return compare_arrays(static_cast<const char*>(left), static_cast<const char*>(right), size, "memcmp");
}

int bcmp(const void* left, const void* right, size_t size) {
    return compare_arrays(static_cast<const char*>(left), static_cast<const char*>(right), size, "bcmp");
}

void* memchr(const void* start, int wanted, size_t size) {
    return find_first(static_cast<const char*>(start), char(wanted), size);
}

void* memrchr(const void* start, int wanted, size_t size) {
    return find_last(static_cast<const char*>(start), char(wanted), size);
}

size_t strlen(const char* text) { return length_of(text); }

size_t strnlen(const char* text, size_t limit) { return length_of(text, limit); }

int strcmp(const char* left, const char* right) { return compare_strings(left, right, no_limit, difference); }

int strcoll(const char* left, const char* right) { return compare_strings(left, right, no_limit, difference); }

int strncmp(const char* left, const char* right, size_t limit) {
    return compare_strings(left, right, limit, difference);
}

int strcasecmp(const char* left, const char* right) {
    return compare_strings(left, right, no_limit, difference_without_case);
}

int strncasecmp(const char* left, const char* right, size_t limit) {
    return compare_strings(left, right, limit, difference_without_case);
}

char* strcpy(char* destination, const char* source) {
    copy_string(destination, source, "strcpy");
    return destination;
}

char* stpcpy(char* destination, const char* source) { return copy_string(destination, source, "stpcpy"); }

char* strcat(char* destination, const char* source) {
    copy_string(destination + length_of(destination), source, "strcat");
    return destination;
}

char* strncpy(char* destination, const char* source, size_t size) {
    copy_padded(destination, size, source, size, "strncpy");
    return destination;
}

char* strncat(char* destination, const char* source, size_t limit) {
    copy_padded(destination + length_of(destination), length_of(source, limit) + 1, source, limit, "strncat");
    return destination;
}

char* strdup(const char* text) { return duplicate(text, length_of(text)); }

char* strndup(const char* text, size_t limit) { return duplicate(text, length_of(text, limit)); }

char* strchr(const char* text, int wanted) { return find_first(text, char(wanted), length_of(text) + 1); }

char* strrchr(const char* text, int wanted) { return find_last(text, char(wanted), length_of(text) + 1); }

size_t strspn(const char* text, const char* set) { return span_of(text, set, true); }

size_t strcspn(const char* text, const char* set) { return span_of(text, set, false); }

char* strpbrk(const char* text, const char* set) {
    const char* found = text + span_of(text, set, false);
    return *found != '\0' ? const_cast<char*>(found) : nullptr;
}

char* strstr(const char* text, const char* wanted) {
    const size_t length = length_of(text);
    const size_t wanted_length = length_of(wanted);
    for (size_t start = 0; start + wanted_length <= length; ++start) {
        if (compare_strings(text + start, wanted, wanted_length, difference) == 0) {
            return const_cast<char*>(text + start);
        }
    }
    return nullptr;
}

char* strtok_r(char* text, const char* separators, char** rest) { return next_token(text, separators, *rest); }

char* strtok(char* text, const char* separators) {
    static char* rest = nullptr;
    return next_token(text, separators, rest);
}

size_t wcslen(const wchar_t* text) { return length_of(text); }

int wmemcmp(const wchar_t* left, const wchar_t* right, size_t count) {
    return compare_arrays(left, right, count, "wmemcmp");
}

wchar_t* wmemchr(const wchar_t* start, wchar_t wanted, size_t count) { return find_first(start, wanted, count); }

wchar_t* wmemcpy(wchar_t* destination, const wchar_t* source, size_t count) {
    return static_cast<wchar_t*>(copy(destination, source, wide_size(count), "wmemcpy"));
}

wchar_t* wmemmove(wchar_t* destination, const wchar_t* source, size_t count) {
    return static_cast<wchar_t*>(__builtin_memmove(destination, source, wide_size(count)));
}

wchar_t* wmemset(wchar_t* destination, wchar_t value, size_t count) {
    for (size_t index = 0; index != count; ++index) destination[index] = value;
    return destination;
}
}
