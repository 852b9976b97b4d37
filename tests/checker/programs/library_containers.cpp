// The library's containers.
#include <assay/assay.hpp>

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

using assay::any;
using assay::check;

// expect: vector_keeps_values_as_it_grows proved
ASSAY_PROOF(vector_keeps_values_as_it_grows) {
    const auto values = any<std::array<int, 5>>();
    std::vector<int> copy;
    for (const int value : values) copy.push_back(value); // NOLINT(performance-inefficient-vector-operation)
    const unsigned index = any<unsigned>() % 5;
    check(copy[index] == values[index]);
}

// expect: vector_reference_kept_over_growth failed
ASSAY_PROOF(vector_reference_kept_over_growth) {
    std::vector<int> values{1};
    const int& first = values[0];
    if (any<bool>()) values.push_back(2);
    check(first == 1);
}

// expect: map_orders_its_keys proved
ASSAY_PROOF(map_orders_its_keys) {
    const auto [a, b, c] = any<std::array<int, 3>>();
    std::map<int, int> counts;
    for (const int key : {a, b, c}) ++counts[key];
    check(counts.begin()->first == std::min({a, b, c}));
    check(counts.at(a) == 1 + int(a == b) + int(a == c));
}

// expect: map_keys_may_collide failed
ASSAY_PROOF(map_keys_may_collide) {
    const std::map<int, int> entries{{any<int>(), 1}, {any<int>(), 2}};
    check(entries.size() == 2);
}

// expect: map_iterator_used_after_erase failed
ASSAY_PROOF(map_iterator_used_after_erase) {
    std::map<std::string, int> entries{{"one", 1}, {"two", 2}};
    const auto first = entries.begin();
    entries.erase("one");
    check(first->second == 1);
}

// expect: set_erases_any_key proved
ASSAY_PROOF(set_erases_any_key) {
    std::set<int> keys{1, 2, 3, 4};
    const int key = any<int>();
    check(keys.erase(key) == (key >= 1 && key <= 4 ? 1 : 0));
    check(!keys.contains(key) && *keys.begin() == (key == 1 ? 2 : 1));
}

// expect: set_iterator_past_the_end failed
ASSAY_PROOF(set_iterator_past_the_end) {
    const std::set<int> keys{1, 2};
    auto place = keys.find(any<int>());
    ++place;
}

// expect: set_iterator_before_the_beginning failed
ASSAY_PROOF(set_iterator_before_the_beginning) {
    const std::set<int> keys{1, 2};
    auto place = keys.lower_bound(any<int>());
    --place;
}

// expect: list_reverses proved
ASSAY_PROOF(list_reverses) {
    const auto [a, b, c] = any<std::array<int, 3>>();
    std::list<int> values{a, b, c};
    values.reverse();
    check(values == std::list<int>{c, b, a});
}

// expect: list_element_used_after_remove failed
ASSAY_PROOF(list_element_used_after_remove) {
    std::list<int> values{1};
    const int& first = values.front();
    values.remove(any<int>());
    check(first == 1);
}

// expect: deque_grows_at_both_ends proved
ASSAY_PROOF(deque_grows_at_both_ends) {
    const auto [a, b] = any<std::array<int, 2>>();
    std::deque<int> values;
    values.push_back(a);
    values.push_front(b);
    check(values.size() == 2 && values[0] == b && values[1] == a);
}

// expect: deque_pop_when_empty failed
ASSAY_PROOF(deque_pop_when_empty) {
    std::deque<int> values;
    if (any<bool>()) values.push_back(1);
    values.pop_front();
}

// expect: unordered_map_finds_any_key proved
ASSAY_PROOF(unordered_map_finds_any_key) {
    const auto [a, b] = any<std::array<unsigned char, 2>>();
    std::unordered_map<int, int> counts;
    ++counts[a];
    ++counts[b];
    check(counts.at(a) == (a == b ? 2 : 1));
}

// expect: unordered_map_with_text_keys proved
ASSAY_PROOF(unordered_map_with_text_keys) {
    const int value = any<int>();
    std::unordered_map<std::string, int> entries{{"one", 1}, {"a key too long to be held in place", 2}};
    entries["one"] = value;
    check(entries.size() == 2 && entries.at("one") == value && !entries.contains("two"));
}

// expect: unordered_map_at_a_missing_key failed
ASSAY_PROOF(unordered_map_at_a_missing_key) {
    const std::unordered_map<int, int> entries{{1, 1}, {2, 1}};
    check(entries.at(any<unsigned char>()) == 1);
}
