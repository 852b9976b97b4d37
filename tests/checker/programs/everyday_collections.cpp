// Containers, algorithms and small linked structures. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

using assay::any;
using assay::assume;
using assay::check;

using U8 = std::uint8_t;
using I16 = std::int16_t;

template <std::size_t Size>
static std::vector<int> any_values() {
    const auto values = any<std::array<int, Size>>();
    return {values.begin(), values.end()};
}

// expect: moving_a_row_is_a_rotation proved
ASSAY_PROOF(moving_a_row_is_a_rotation) {
    auto rows = any_values<5>();
    const auto from = any<U8>();
    const auto to = any<U8>();
    assume(from <= to && to < rows.size());
    auto rotated = rows;
    std::rotate(rotated.begin() + from, rotated.begin() + from + 1, rotated.begin() + to + 1);
    const int moved = rows[from];
    rows.erase(rows.begin() + from);
    rows.insert(rows.begin() + to, moved);
    check(rows == rotated);
}

// The index advances past the element that has just moved into the gap.
// witness: values = {3, 0, 0, 4}
// expect: erasing_by_index_skips_a_neighbour failed
ASSAY_PROOF(erasing_by_index_skips_a_neighbour) {
    auto amounts = any_values<4>();
    for (int i = 0; i < std::ssize(amounts); ++i) {
        if (amounts[i] == 0) amounts.erase(amounts.begin() + i);
    }
    check(std::ranges::count(amounts, 0) == 0);
}

// expect: nth_element_finds_the_median proved
ASSAY_PROOF(nth_element_finds_the_median) {
    const auto quotes = any<std::array<int, 5>>();
    auto scratch = quotes;
    std::nth_element(scratch.begin(), scratch.begin() + 2, scratch.end());
    const int median = scratch[2];
    check(std::ranges::count_if(quotes, [&](int quote) { return quote < median; }) <= 2);
    check(std::ranges::count_if(quotes, [&](int quote) { return quote > median; }) <= 2);
}

// Sorting by magnitude can leave a value's opposite between its copies.
// witness: amounts = {700, -700, 700, 9}
// expect: unique_after_the_wrong_sort_keeps_a_copy failed
ASSAY_PROOF(unique_after_the_wrong_sort_keeps_a_copy) {
    auto amounts = any<std::array<I16, 4>>();
    std::ranges::stable_sort(amounts, {}, [](int amount) { return amount < 0 ? -amount : amount; });
    const I16 largest = amounts.back();
    const auto end = std::unique(amounts.begin(), amounts.end());
    check(std::count(amounts.begin(), end, largest) == 1);
}

// expect: merged_bookings_cover_the_same_days proved
ASSAY_PROOF(merged_bookings_cover_the_same_days) {
    struct Booking {
        int start;
        int end;
    };
    auto bookings = any<std::array<Booking, 4>>();
    const auto day = any<int>();
    const auto covers = [&](const Booking& booking) { return booking.start <= day && day < booking.end; };
    const bool was_booked = std::ranges::any_of(bookings, covers);
    std::ranges::sort(bookings, {}, &Booking::start);
    std::vector<Booking> merged;
    for (const Booking& booking : bookings) {
        if (!merged.empty() && booking.start <= merged.back().end) {
            merged.back().end = std::max(merged.back().end, booking.end);
        } else {
            merged.push_back(booking);
        }
    }
    check(std::ranges::count_if(merged, covers) == (was_booked ? 1 : 0));
}

// expect: pipeline_finds_the_latest_debits proved
ASSAY_PROOF(pipeline_finds_the_latest_debits) {
    const auto entries = any<std::array<I16, 5>>();
    std::vector<int> debits;
    for (const int entry : entries) {
        if (entry < 0) debits.insert(debits.begin(), -entry);
    }
    if (debits.size() > 2) debits.resize(2);
    auto latest = entries | std::views::reverse | std::views::filter([](int entry) { return entry < 0; }) |
                  std::views::transform(std::negate<int>{}) | std::views::take(2);
    check(std::ranges::equal(latest, debits));
}

// expect: netting_by_account_sums_to_zero proved
ASSAY_PROOF(netting_by_account_sums_to_zero) {
    std::map<U8, int> positions;
    for (int payment = 0; payment < 2; ++payment) {
        const auto amount = any<I16>();
        positions[any<U8>()] -= amount;
        positions[any<U8>()] += amount;
    }
    std::erase_if(positions, [](const auto& position) { return position.second == 0; });
    int total = 0;
    for (const auto& [account, balance] : positions) total += balance;
    check(total == 0 && positions.size() != 1);
}

// Renaming a key to itself erases the entry.
// witness: old_id = 42, new_id = 42
// expect: renaming_a_key_can_lose_it failed
ASSAY_PROOF(renaming_a_key_can_lose_it) {
    std::unordered_map<int, int> limits{{7, 100}, {42, 250}, {1'000, 900}};
    const auto old_id = any<int>();
    const auto new_id = any<int>();
    if (!limits.contains(old_id) || (new_id != old_id && limits.contains(new_id))) return;
    const int limit = limits.at(old_id);
    limits.insert_or_assign(new_id, limit);
    limits.erase(old_id);
    check(limits.size() == 3);
}

struct Tree {
    int key;
    std::unique_ptr<Tree> left;
    std::unique_ptr<Tree> right;
};

static void insert_key(std::unique_ptr<Tree>& tree, int key) {
    if (!tree) {
        tree = std::make_unique<Tree>(Tree{key, nullptr, nullptr});
    } else if (key != tree->key) {
        insert_key(key < tree->key ? tree->left : tree->right, key);
    }
}

static void list_keys(const Tree* tree, std::vector<int>& keys) {
    if (tree == nullptr) return;
    list_keys(tree->left.get(), keys);
    keys.push_back(tree->key);
    list_keys(tree->right.get(), keys);
}

// expect: search_tree_lists_distinct_keys_in_order proved
ASSAY_PROOF(search_tree_lists_distinct_keys_in_order) {
    auto keys = any_values<4>();
    std::unique_ptr<Tree> root;
    for (const int key : keys) insert_key(root, key);
    std::vector<int> listed;
    list_keys(root.get(), listed);
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    check(listed == keys);
}

// Cancelling the last order leaves the tail pointing into it.
// witness: values = {1, 2, 3}, cancelled = 3
// expect: queue_tail_dangles_after_a_cancel failed
ASSAY_PROOF(queue_tail_dangles_after_a_cancel) {
    struct Order {
        int id;
        std::unique_ptr<Order> next;
    };
    std::unique_ptr<Order> head;
    auto* tail = &head;
    const auto append = [&](int id) {
        *tail = std::make_unique<Order>(Order{id, nullptr});
        tail = &(*tail)->next;
    };
    for (const int id : any_values<3>()) append(id);
    const auto cancelled = any<int>();
    auto* link = &head;
    while (*link && (*link)->id != cancelled) link = &(*link)->next;
    if (*link) *link = std::move((*link)->next);
    append(cancelled);
    check(head != nullptr);
}

template <std::size_t Capacity>
class Ring {
public:
    explicit Ring(U8 start) : read_(start), write_(start) {}

    void push(int value) {
        if (U8(write_ - read_) < Capacity) slots_[write_++ % Capacity] = value;
    }

    std::optional<int> pop() {
        if (read_ == write_) return std::nullopt;
        return slots_[read_++ % Capacity];
    }

private:
    std::array<int, Capacity> slots_{};
    U8 read_;
    U8 write_;
};

template <std::size_t Capacity>
static bool ring_is_first_in_first_out() {
    Ring<Capacity> ring(any<U8>());
    std::vector<int> waiting;
    for (int step = 0; step < 6; ++step) {
        if (any<bool>()) {
            ring.push(step);
            if (waiting.size() < Capacity) waiting.push_back(step);
        } else if (waiting.empty()) {
            if (ring.pop()) return false;
        } else {
            if (ring.pop() != waiting.front()) return false;
            waiting.erase(waiting.begin());
        }
    }
    return true;
}

// expect: ring_of_four_keeps_its_order proved
ASSAY_PROOF(ring_of_four_keeps_its_order) { check(ring_is_first_in_first_out<4>()); }

// Free-running counters need a capacity that divides their range.
// witness: start = 255, pushes = {true, true, false, false, false, false}
// expect: ring_of_three_overwrites_at_the_wrap failed
ASSAY_PROOF(ring_of_three_overwrites_at_the_wrap) { check(ring_is_first_in_first_out<3>()); }

// expect: departed_subscribers_are_not_called proved
ASSAY_PROOF(departed_subscribers_are_not_called) {
    using Callback = std::function<void(int)>;
    std::array<int, 3> received{};
    std::array<std::shared_ptr<Callback>, 3> subscriptions;
    std::vector<std::weak_ptr<Callback>> listeners;
    for (std::size_t i = 0; i < subscriptions.size(); ++i) {
        subscriptions[i] = std::make_shared<Callback>([&received, i](int price) { received[i] = price; });
        listeners.emplace_back(subscriptions[i]);
    }
    const auto leaves = any<std::array<bool, 3>>();
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        if (leaves[i]) subscriptions[i].reset();
    }
    const auto price = any<int>();
    for (const auto& listener : listeners) {
        if (const auto callback = listener.lock()) (*callback)(price);
    }
    for (std::size_t i = 0; i < leaves.size(); ++i) check(received[i] == (leaves[i] ? 0 : price));
}
