// <algorithm>, <numeric>, <ranges>, <bit>, <charconv> and <mutex>.
#include <assay/assay.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <mutex>
#include <numeric>
#include <ranges>
#include <thread>

using assay::any;
using assay::assume;
using assay::check;

// expect: stable_sort_orders proved
ASSAY_PROOF(stable_sort_orders) {
    auto values = any<std::array<signed char, 3>>();
    const auto least = std::ranges::min(values);
    std::stable_sort(values.begin(), values.end());
    check(std::ranges::is_sorted(values) && values[0] == least);
}

// expect: binary_search_of_unsorted_values failed
ASSAY_PROOF(binary_search_of_unsorted_values) {
    const auto values = any<std::array<int, 3>>();
    check(std::ranges::binary_search(values, values[0]));
}

// expect: clamp_with_crossed_limits failed
ASSAY_PROOF(clamp_with_crossed_limits) { [[maybe_unused]] const int value = std::clamp(0, any<int>(), 10); }

// expect: differences_undo_partial_sums proved
ASSAY_PROOF(differences_undo_partial_sums) {
    const auto values = any<std::array<unsigned, 4>>();
    auto copy = values;
    std::partial_sum(copy.begin(), copy.end(), copy.begin());
    std::adjacent_difference(copy.begin(), copy.end(), copy.begin());
    check(copy == values);
}

// expect: inner_product_overflows failed
ASSAY_PROOF(inner_product_overflows) {
    const auto values = any<std::array<short, 3>>();
    check(std::inner_product(values.begin(), values.end(), values.begin(), 0) >= 0);
}

// expect: views_filter_and_transform proved
ASSAY_PROOF(views_filter_and_transform) {
    const auto values = any<std::array<int, 3>>();
    for (const int value : values | std::views::filter([](int each) { return each > 0; }) |
                               std::views::transform(std::negate()) | std::views::take(2)) {
        check(value < 0);
    }
}

// expect: front_of_an_empty_view failed
ASSAY_PROOF(front_of_an_empty_view) {
    const auto values = any<std::array<int, 2>>();
    check((values | std::views::filter([](int each) { return each > 0; })).front() > 0);
}

// expect: bit_floor_is_the_top_bit proved
ASSAY_PROOF(bit_floor_is_the_top_bit) {
    const auto value = any<unsigned>();
    assume(value != 0);
    check(std::has_single_bit(std::bit_floor(value)) && value >> (std::bit_width(value) - 1) == 1);
}

// expect: bit_ceil_that_does_not_fit failed
ASSAY_PROOF(bit_ceil_that_does_not_fit) { [[maybe_unused]] const unsigned power = std::bit_ceil(any<unsigned>()); }

// expect: from_chars_undoes_to_chars proved
ASSAY_PROOF(from_chars_undoes_to_chars) {
    const auto value = any<signed char>();
    char text[4];
    const auto written = std::to_chars(text, text + sizeof text, value);
    signed char read = 0;
    check(written.ec == std::errc{} && std::from_chars(text, written.ptr, read).ptr == written.ptr && read == value);
}

// expect: to_chars_needs_room_for_the_sign failed
ASSAY_PROOF(to_chars_needs_room_for_the_sign) {
    char text[3];
    check(std::to_chars(text, text + sizeof text, any<signed char>()).ec == std::errc{});
}

// expect: mutex_is_held_by_its_guard proved
ASSAY_PROOF(mutex_is_held_by_its_guard) {
    std::mutex plain;
    std::recursive_mutex recursive;
    {
        const std::scoped_lock guard(plain, recursive);
        const std::lock_guard again(recursive);
        check(pthread_mutex_trylock(plain.native_handle()) == EBUSY);
    }
    const std::unique_lock guard(plain, std::try_to_lock);
    check(guard.owns_lock());
}

// expect: mutex_locked_twice failed
ASSAY_PROOF(mutex_locked_twice) {
    std::mutex mutex;
    const std::lock_guard first(mutex);
    const std::lock_guard second(mutex);
}

// expect: thread_is_started unsupported
ASSAY_PROOF(thread_is_started) {
    std::thread([] {}).join();
}
