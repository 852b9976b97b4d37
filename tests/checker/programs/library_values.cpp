// The library's value types and views.
#include <assay/assay.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

using assay::any;
using assay::assume;
using assay::check;

// expect: array_at_throws_past_the_end proved
ASSAY_PROOF(array_at_throws_past_the_end) {
    const std::array<int, 3> values{0, 1, 2};
    const auto index = any<std::size_t>();
    try {
        check(values.at(index) == int(index));
    } catch (const std::out_of_range&) {
        check(index >= 3);
    }
}

// expect: array_index_past_the_end failed
ASSAY_PROOF(array_index_past_the_end) {
    std::array<int, 3> values{};
    values[any<unsigned>() % 4] = 1;
}

// expect: span_last_is_a_suffix proved
ASSAY_PROOF(span_last_is_a_suffix) {
    const auto values = any<std::array<int, 4>>();
    check(std::span(values).last(1 + any<unsigned>() % 4).back() == values[3]);
}

// expect: span_index_past_its_part failed
ASSAY_PROOF(span_index_past_its_part) {
    std::array<int, 4> values{};
    std::span(values).first(2)[any<unsigned>() % 3] = 1;
}

static std::optional<int> half_of(int value) { return value % 2 == 0 ? std::optional(value / 2) : std::nullopt; }

// expect: optional_value_throws_when_empty proved
ASSAY_PROOF(optional_value_throws_when_empty) {
    const int value = any<int>();
    try {
        check(half_of(value).value() * 2 == value);
    } catch (const std::bad_optional_access&) {
        check(value % 2 != 0);
    }
}

// expect: optional_read_when_empty failed
ASSAY_PROOF(optional_read_when_empty) { check(*half_of(any<int>()) < 1 << 30); }

// expect: variant_visits_what_it_holds proved
ASSAY_PROOF(variant_visits_what_it_holds) {
    std::variant<int, std::string> held = any<int>();
    const bool is_text = any<bool>();
    if (is_text) held = "a text too long to be held in place";
    check(std::visit([](const auto& value) { return sizeof value != sizeof(int); }, held) == is_text);
}

// expect: variant_get_of_the_other_type failed
ASSAY_PROOF(variant_get_of_the_other_type) {
    std::variant<int, bool> held = 1;
    if (any<bool>()) held = true;
    check(std::get<int>(held) == 1);
}

// expect: tuple_order_is_lexicographic proved
ASSAY_PROOF(tuple_order_is_lexicographic) {
    const auto [a, b, c, d] = any<std::array<int, 4>>();
    check((std::tuple(a, b) < std::tuple(c, d)) == (a < c || (a == c && b < d)));
}

// expect: tuple_of_a_dead_temporary failed
ASSAY_PROOF(tuple_of_a_dead_temporary) {
    const auto references = std::forward_as_tuple(any<int>() % 2);
    check(std::get<0>(references) < 2);
}

// expect: string_view_finds_the_first proved
ASSAY_PROOF(string_view_finds_the_first) {
    const auto letters = any<std::array<char, 5>>();
    const std::string_view text(letters.data(), letters.size());
    const std::size_t place = text.find(',');
    assume(place != std::string_view::npos);
    check(text[place] == ',' && text.substr(0, place).rfind(',') == std::string_view::npos);
}

// expect: string_view_of_a_dead_string failed
ASSAY_PROOF(string_view_of_a_dead_string) {
    std::string_view view;
    {
        const std::string text(20, 'x');
        view = text;
    }
    check(view[0] == 'x');
}

// expect: string_grows_and_compares proved
ASSAY_PROOF(string_grows_and_compares) {
    std::string text = "fifteen letters";
    const char last = any<char>();
    text += last;
    check(text.size() == 16 && text.starts_with("fifteen") && (text == "fifteen letters!") == (last == '!'));
}

// expect: string_pointer_kept_over_growth failed
ASSAY_PROOF(string_pointer_kept_over_growth) {
    std::string text(20, 'x');
    const char* start = text.c_str();
    if (any<bool>()) text.append(40, 'y');
    check(*start == 'x');
}

// expect: string_of_a_number_reads_back proved
ASSAY_PROOF(string_of_a_number_reads_back) {
    const int value = any<unsigned char>();
    check(std::stoi(std::to_string(value)) == value);
}

// expect: unique_ptr_moves_its_object proved
ASSAY_PROOF(unique_ptr_moves_its_object) {
    const int value = any<int>();
    auto first = std::make_unique<int>(value);
    std::unique_ptr<int> second;
    if (any<bool>()) second.swap(first);
    check(!first != !second && *(first ? first : second) == value);
}

// expect: unique_ptr_used_after_reset failed
ASSAY_PROOF(unique_ptr_used_after_reset) {
    auto owner = std::make_unique<int>(1);
    if (any<bool>()) owner.reset();
    check(*owner == 1);
}

// expect: shared_ptr_lives_while_it_is_owned proved
ASSAY_PROOF(shared_ptr_lives_while_it_is_owned) {
    auto first = std::make_shared<int>(3);
    const std::weak_ptr<int> watcher = first;
    const bool is_shared = any<bool>();
    const auto second = is_shared ? first : nullptr;
    first.reset();
    check(watcher.expired() != is_shared);
    if (const auto third = watcher.lock()) check(*third == 3 && third.use_count() == 2);
}

// expect: shared_ptr_with_two_counts failed
ASSAY_PROOF(shared_ptr_with_two_counts) {
    const std::shared_ptr<int> first(new int);
    const std::shared_ptr<int> second(first.get());
}

// expect: function_calls_what_it_holds proved
ASSAY_PROOF(function_calls_what_it_holds) {
    const auto values = any<std::array<long, 4>>();
    const bool is_large = any<bool>();
    std::function<long(int)> call = [](int index) { return index; };
    if (is_large) call = [values](int index) { return values[index]; };
    check(call(2) == (is_large ? values[2] : 2));
}

// expect: function_called_when_empty failed
ASSAY_PROOF(function_called_when_empty) {
    std::function<void()> call;
    if (any<bool>()) call = [] {};
    call();
}
