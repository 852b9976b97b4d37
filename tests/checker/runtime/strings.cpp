// <string.h> on short random strings, and <ctype.h> on every value.
#include "observe.hpp"

#include <strings.h>

#include <cctype>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <initializer_list>

namespace {

struct Text {
    Text() {
        for (unsigned index = random_below(sizeof bytes); index-- != 0;) bytes[index] = "aaAb,\xe9"[random_below(6)];
    }
    char bytes[6] = {};
};

int sign(int value) { return int(value > 0) - int(value < 0); }

void observe_searches(const char* text, const char* other, std::size_t size) {
    observe(strlen(text), strnlen(text, size), strspn(text, other), strcspn(text, other));
    observe(sign(strcmp(text, other)), sign(strncmp(text, other, size)), sign(memcmp(text, other, size)));
    observe(sign(strcasecmp(text, other)), sign(strncasecmp(text, other, size)), sign(strcoll(text, other)));
    for (const void* found :
         std::initializer_list<const void*>{strchr(text, *other), strrchr(text, *other), memchr(text, *other, size),
                                            memrchr(text, *other, size), strstr(text, other), strpbrk(text, other)}) {
        observe_place(found, text);
    }
}

void observe_copies(const char* text, const char* other, std::size_t size) {
    char buffer[20];
    observe_place(memset(buffer, '#', sizeof buffer), buffer);
    observe_place(strcpy(buffer, text), buffer);
    observe_place(strcat(buffer, other), buffer);
    observe_place(strncat(buffer, text, size), buffer);
    observe_text(buffer);
    char* copy = strndup(buffer, 2 * size);
    for (char* token = strtok(copy, ",b"); token != nullptr; token = strtok(nullptr, ",")) observe_text(token);
    free(copy);
    observe_place(stpcpy(buffer + 10, other), buffer);
    observe_place(strncpy(buffer, other, size), buffer); // NOLINT(bugprone-not-null-terminated-result)
    observe_place(memmove(buffer + 5, buffer + 3, size), buffer);
    observe_place(mempcpy(buffer + 14, text, size), buffer);
    for (const char byte : buffer) observe(byte);
}

void observe_wide_strings() {
    wchar_t buffer[6];
    wmemset(buffer, L'x', 6);
    wmemcpy(buffer, L"ab", 3);
    wmemmove(buffer + 1, buffer, 3);
    observe(wcslen(buffer), sign(wmemcmp(buffer, L"aac", 3)), buffer[5]);
    observe_place(wmemchr(buffer, L'b', 6), buffer);
}

void observe_classes(int value) {
    for (int (*function)(int) : {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct,
                                 isspace, isupper, isxdigit, isascii, tolower, toupper}) {
        observe(function(value));
    }
    observe((*__ctype_b_loc())[value], (*__ctype_tolower_loc())[value], (*__ctype_toupper_loc())[value]);
}

} // namespace

void exercise() {
    for (int round = 0; round < 60; ++round) {
        const Text text;
        const Text other;
        const std::size_t size = random_below(sizeof text.bytes + 1);
        observe_searches(text.bytes, other.bytes, size);
        observe_copies(text.bytes, other.bytes, size);
    }
    observe_wide_strings();
    for (int value = EOF; value <= 255; ++value) observe_classes(value);
}
