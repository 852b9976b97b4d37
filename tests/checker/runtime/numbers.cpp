// Parsing and formatting integers, and the comparisons that qsort and bsearch make.
#include "observe.hpp"

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <initializer_list>

namespace {

template <class Integer>
void observe_parse(Integer (*parse)(const char*, char**, int), const char* text, int base) {
    char* end = nullptr;
    errno = 0;
    observe(parse(text, &end, base));
    observe(errno);
    observe_place(end, text);
}

void observe_parsing() {
    for (const char* text : {"", " \t\n+12x", "-", "- 1", "-0", "0x", "0xg", "-0X1fz", "0778", "Zz", "\xe9", "0b1",
                             "9223372036854775807", "9223372036854775808", "-9223372036854775808",
                             "-9223372036854775809", "18446744073709551615", "-18446744073709551616 "}) {
        for (const int base : {0, 1, 2, 10, 16, 36, 37}) {
            observe_parse(strtol, text, base);
            observe_parse(strtoul, text, base);
        }
    }
    observe(atoi(" -2147483648"), atoi("2147483647x"), atoi("x"), atol("-9223372036854775808"), atoll("012"));
    observe(abs(-INT_MAX), labs(7), llabs(-8), div(-7, 2).quot, div(-7, 2).rem, ldiv(7, -2).quot, lldiv(7, -2).rem);
}

template <class... Arguments>
void observe_format(const char* format, Arguments... arguments) {
    char buffer[64];
    observe(snprintf(buffer, random_below(4) == 0 ? 1 + random_below(6) : sizeof buffer, format, arguments...));
    observe_text(buffer);
}

void observe_random_conversion() {
    char format[16] = "%";
    char* end = format + 1;
    const char letter = "diuoxX"[random_below(6)];
    for (const char flag : {'-', '+', ' ', '0', '#'}) {
        if (random_below(3) == 0 && (flag != '#' || letter == 'o' || letter == 'x' || letter == 'X')) *end++ = flag;
    }
    for (const char part : {'*', '.', '*', 'l', letter}) *end++ = part;
    constexpr long values[] = {0, 0, 1, -1, 255, -1000, LONG_MIN, LONG_MAX};
    const int width = int(random_below(16)) - 5;
    const int precision = int(random_below(10)) - 5;
    observe_format(format, width, precision, values[random_below(8)]);
}

void observe_formatting() {
    for (int round = 0; round < 200; ++round) observe_random_conversion();
    observe_format("%hhd %hhu %hd %hx", 200, -1, 40000, -1);
    observe_format("%d %u %zu %lld %jd %td", INT_MIN, -1, sizeof(int), -5LL, 6L, -7L);
    observe_format("%%%d%%%%a%%", 5);
    observe_format("[%5s|%-5s|%.2s|%.s|%3c|%-3c]", "abc", "abc", "abc", "abc", 'x', 'y');
    char buffer[8];
    observe(snprintf(nullptr, 0, "%012d", 5), sprintf(buffer, "%s=%.3d", "x", 7));
    observe_text(buffer);
}

struct Item {
    unsigned key;
    unsigned id;
};

int compare(const void* left, const void* right) {
    const auto& first = *static_cast<const Item*>(left);
    const auto& second = *static_cast<const Item*>(right);
    observe(first.id, second.id);
    return int(first.key) - int(second.key);
}

void observe_sorting() {
    Item items[12];
    for (unsigned count = 0; count <= 12; ++count) {
        for (unsigned index = 0; index < count; ++index) items[index] = {random_below(8), index};
        qsort(items, count, sizeof(Item), compare);
        for (unsigned index = 0; index < count; ++index) observe(items[index].id);
        const Item wanted{random_below(8), count};
        observe_place(bsearch(&wanted, items, count, sizeof(Item), compare), items);
    }
}

} // namespace

void exercise() {
    observe_parsing();
    observe_formatting();
    observe_sorting();
}
