// Printing checks its arguments and has no other effect.
#include <assay/assay.hpp>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

using assay::any;
using assay::check;

// expect: printf_takes_any_value proved
ASSAY_PROOF(printf_takes_any_value) {
    const auto letters = any<std::array<char, 3>>();
    std::printf("%d %5lu %c %.3s %p %%\n", any<int>(), any<unsigned long>(), any<char>(), letters.data(),
                static_cast<const void*>(&letters));
    std::fprintf(stderr, "%*.2f %Lg\n", any<int>(), any<double>(), 1.5L);
    std::puts("text");
    std::putchar(any<char>());
    std::fputs("text", stderr);
    std::fwrite(letters.data(), 1, letters.size(), stdout);
    std::perror("text");
    std::fflush(nullptr);
}

// expect: printf_result_is_arbitrary failed
ASSAY_PROOF(printf_result_is_arbitrary) { check(std::printf("text") != 4); }

// expect: printf_of_an_unterminated_string failed
ASSAY_PROOF(printf_of_an_unterminated_string) { std::printf("%.4s", any<std::array<char, 3>>().data()); }

// expect: printf_with_too_few_arguments failed
ASSAY_PROOF(printf_with_too_few_arguments) { std::printf("%d %d", 1); }

// expect: printf_of_an_int_as_long failed
ASSAY_PROOF(printf_of_an_int_as_long) { std::printf("%ld", 1); }

// expect: printf_with_an_unfinished_conversion failed
ASSAY_PROOF(printf_with_an_unfinished_conversion) { std::printf("%d%", 1); }

// expect: printf_stores_a_count unsupported
ASSAY_PROOF(printf_stores_a_count) {
    int count = 0;
    std::printf("text%n", &count);
    check(count == 0);
}

// expect: fwrite_past_the_end failed
ASSAY_PROOF(fwrite_past_the_end) { std::fwrite("abc", 1, 5, stdout); }

// expect: snprintf_counts_and_cuts proved
ASSAY_PROOF(snprintf_counts_and_cuts) {
    const auto value = any<unsigned char>();
    char text[3];
    const int count = std::snprintf(text, sizeof text, "%d", value);
    check((count == 3) == (value >= 100) && std::strlen(text) == (value < 10 ? 1 : 2));
}

// expect: sprintf_overflows failed
ASSAY_PROOF(sprintf_overflows) {
    char text[4];
    std::sprintf(text, "%d", any<signed char>());
}

// expect: sprintf_reads_its_own_buffer failed
ASSAY_PROOF(sprintf_reads_its_own_buffer) {
    char text[8] = "ab";
    std::sprintf(text, "%s!", text);
}

// expect: text_of_a_double unsupported
ASSAY_PROOF(text_of_a_double) { check(std::to_string(1.5).empty()); }

// expect: streams_take_any_value proved
ASSAY_PROOF(streams_take_any_value) {
    std::cout << any<int>() << any<unsigned short>() << any<long long>() << any<bool>() << any<char>();
    std::cout << std::endl; // NOLINT(performance-avoid-endl)
    std::cerr << "text" << std::string("text") << std::string_view("text") << any<float>() << any<double>()
              << &std::cerr;
    std::clog << std::hex << std::setw(any<int>()) << std::setfill('0') << any<unsigned char>() << nullptr
              << std::flush;
}

// expect: stream_of_an_unterminated_string failed
ASSAY_PROOF(stream_of_an_unterminated_string) { std::cout << any<std::array<char, 3>>().data(); }

// expect: stream_of_a_view_past_the_end failed
ASSAY_PROOF(stream_of_a_view_past_the_end) {
    const char letters[2] = {};
    std::cout << std::string_view(letters, any<unsigned>() % 4);
}

// expect: stream_of_an_uninitialised_value failed
ASSAY_PROOF(stream_of_an_uninitialised_value) {
    int value;
    if (any<bool>()) value = 1;
    std::cout << value;
}

// expect: stream_state_is_read unsupported
ASSAY_PROOF(stream_state_is_read) { check(std::cout.good()); }

// expect: stream_is_redirected unsupported
ASSAY_PROOF(stream_is_redirected) { std::cout.rdbuf(nullptr); }

// expect: stream_into_a_string unsupported
ASSAY_PROOF(stream_into_a_string) {
    std::ostringstream stream;
    stream << 1;
    check(stream.str().empty());
}

// expect: stream_into_a_file unsupported
ASSAY_PROOF(stream_into_a_file) { const std::ofstream stream; }

// expect: stream_from_standard_input unsupported
ASSAY_PROOF(stream_from_standard_input) {
    int value = 0;
    std::cin >> value;
    check(value == 0);
}
