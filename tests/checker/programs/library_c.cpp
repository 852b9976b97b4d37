// The C library and its preconditions.
#include <assay/assay.hpp>

#include <cctype>
#include <climits>
#include <cstdlib>
#include <cstring>

using assay::any;
using assay::assume;
using assay::check;

// expect: strcpy_copies_any_string proved
ASSAY_PROOF(strcpy_copies_any_string) {
    auto text = any<std::array<char, 5>>();
    text.back() = '\0';
    char copy[5];
    std::strcpy(copy, text.data());
    check(std::strcmp(copy, text.data()) == 0 && std::strlen(copy) <= 4);
}

// expect: strlen_without_a_terminator failed
ASSAY_PROOF(strlen_without_a_terminator) { check(std::strlen(any<std::array<char, 3>>().data()) < 100); }

// expect: strcmp_without_a_terminator failed
ASSAY_PROOF(strcmp_without_a_terminator) {
    char text[] = {'a', 'b'};
    check(std::strcmp(text, "x") < 0);
}

// expect: memcmp_past_the_end failed
ASSAY_PROOF(memcmp_past_the_end) {
    const char text[] = {'a', 'b'};
    check(std::memcmp(text, "xyz", 1 + any<unsigned>() % 3) < 0);
}

// expect: strcpy_with_overlap failed
ASSAY_PROOF(strcpy_with_overlap) {
    char text[] = "abc";
    std::strcpy(text, text + 1);
}

// expect: strncpy_pads_over_its_source failed
ASSAY_PROOF(strncpy_pads_over_its_source) {
    char text[] = "abcde";
    std::strncpy(text, text + 4, 5);
}

// expect: strcat_overflows failed
ASSAY_PROOF(strcat_overflows) {
    char text[4] = "ab";
    std::strcat(text, any<bool>() ? "c" : "cd");
}

// expect: toupper_leaves_no_lower_case proved
ASSAY_PROOF(toupper_leaves_no_lower_case) { check(std::islower(std::toupper(any<unsigned char>())) == 0); }

// expect: isalpha_of_a_negative_char failed
ASSAY_PROOF(isalpha_of_a_negative_char) { check(std::isalpha(any<char>()) >= 0); }

// expect: ctype_table_at_a_negative_char failed
ASSAY_PROOF(ctype_table_at_a_negative_char) { check((*__ctype_b_loc())[-2] == 0); }

// expect: abs_is_not_negative proved
ASSAY_PROOF(abs_is_not_negative) {
    int (*const magnitude)(int) = abs;
    const int value = any<int>();
    assume(value != INT_MIN);
    check(magnitude(value) >= 0);
}

// expect: abs_of_the_least_int failed
ASSAY_PROOF(abs_of_the_least_int) {
    int (*const magnitude)(int) = abs;
    magnitude(any<int>());
}

// expect: div_overflows failed
ASSAY_PROOF(div_overflows) { check(std::div(any<int>(), -1).rem == 0); }

// expect: atoi_of_two_characters proved
ASSAY_PROOF(atoi_of_two_characters) {
    const char text[] = {any<char>(), any<char>(), '\0'};
    const int value = std::atoi(text);
    check(value >= -9 && value <= 99);
}

// expect: atoi_overflows failed
ASSAY_PROOF(atoi_overflows) { check(std::atoi("2147483648") != 0); }

static int compare_bytes(const void* left, const void* right) {
    return *static_cast<const signed char*>(left) - *static_cast<const signed char*>(right);
}

// expect: qsort_orders proved
ASSAY_PROOF(qsort_orders) {
    auto values = any<std::array<signed char, 3>>();
    const signed char first = values[0];
    std::qsort(values.data(), 3, 1, compare_bytes);
    check(values[0] <= values[1] && values[1] <= values[2]);
    check(std::bsearch(&first, values.data(), 3, 1, compare_bytes) != nullptr);
}

// expect: bsearch_past_the_end failed
ASSAY_PROOF(bsearch_past_the_end) {
    const signed char values[] = {1, 2, 3};
    check(std::bsearch(values, values, 4, 1, compare_bytes) != nullptr);
}

// expect: rand_is_in_range proved
ASSAY_PROOF(rand_is_in_range) { check(std::rand() >= 0); }

// expect: rand_is_arbitrary failed
ASSAY_PROOF(rand_is_arbitrary) { check(std::rand() != 12345); }

// expect: realloc_moves_the_block failed
ASSAY_PROOF(realloc_moves_the_block) {
    auto* block = static_cast<char*>(std::calloc(2, 1));
    void* larger = std::realloc(block, 4);
    check(block[0] == 0);
    std::free(larger);
}

// expect: realloc_leaves_the_rest_uninitialised failed
ASSAY_PROOF(realloc_leaves_the_rest_uninitialised) {
    check(static_cast<char*>(std::realloc(std::calloc(2, 1), 4))[2] == 0);
}

// expect: exit_runs_its_handlers failed
ASSAY_PROOF(exit_runs_its_handlers) {
    std::atexit(std::abort);
    std::exit(0);
}
