// Arbitrary values of the library's types, and state machines.
// options: --trace 3
#include <assay/machines.hpp>

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

struct Tree {
    int label;
    std::vector<Tree> children;
};

struct Link {
    int value;
    std::unique_ptr<Link> next;
};

struct Form {
    std::optional<int> age;
    std::variant<int, bool, std::optional<char>> choice;
    std::pair<int, std::tuple<short>> place;
    int marks[2];
};

// expect: members_take_every_value proved
ASSAY_PROOF(members_take_every_value) {
    const auto form = assay::any<Form>();
    assay::cover(!form.age);
    assay::cover(form.age == 41);
    assay::cover(form.choice.index() == 1);
    assay::cover(form.choice.index() == 2 && !std::get<2>(form.choice));
    assay::cover(std::get<0>(form.place.second) == -3 && form.marks[1] == 8);
}

// expect: containers_take_every_length proved bounded
ASSAY_PROOF(containers_take_every_length) {
    const auto text = assay::any<std::string>();
    assay::cover(text.empty());
    assay::cover(text == "8 bytes!");
    const auto numbers = assay::any<std::vector<long>>();
    assay::cover(numbers.empty());
    assay::cover(numbers.size() == 2 && numbers[1] == -1);
    assay::cover(assay::any<std::list<int>>().size() == 2);
}

// expect: maps_take_every_content proved bounded
ASSAY_PROOF(maps_take_every_content) {
    const auto ordered = assay::any<std::map<int, char>>();
    assay::cover(ordered.size() == 2 && ordered.begin()->first == -5 && ordered.rbegin()->second == 'x');
    assay::cover(assay::any<std::set<int>>().size() == 2);
    const auto hashed = assay::any<std::unordered_map<unsigned char, bool>>();
    assay::cover(hashed.size() == 2 && hashed.contains(7));
}

// expect: recursive_types_are_bounded proved bounded
ASSAY_PROOF(recursive_types_are_bounded) {
    const auto tree = assay::any<Tree>();
    assay::cover(tree.children.size() == 2 && tree.children[1].children.size() == 2);
    const auto link = assay::any<Link>();
    assay::cover(link.next && link.next->next && link.next->next->value == 3);
}

// expect: one_pointer_is_not_bounded proved
ASSAY_PROOF(one_pointer_is_not_bounded) {
    const auto owner = assay::any<std::unique_ptr<int>>();
    assay::cover(!owner);
    assay::cover(owner && *owner == 2);
}

class Even {
public:
    explicit Even(unsigned half) : value_(half * 2) {}
    [[nodiscard]] unsigned value() const { return value_; }

private:
    unsigned value_;
};

template <>
struct assay::Generator<Even> {
    static Even make() { return Even(assay::any<unsigned>()); }
};

struct Pair {
    int first;
    Even second;
};

// expect: generator_within_aggregate proved
ASSAY_PROOF(generator_within_aggregate) {
    const auto pair = assay::any<Pair>();
    assay::check(pair.second.value() % 2 == 0);
    assay::cover(pair.first == 1 && pair.second.value() == 6);
}

struct Gauge {
    int level;
    int limit;
    std::variant<std::monostate, int> alarm;
};

class Checked {
    Checked() = default;
    friend std::pair<Gauge, Checked> start(int limit);
};

bool is_valid(const Gauge& gauge) { return 0 <= gauge.level && gauge.level <= gauge.limit; }
std::pair<Gauge, Checked> start(int limit) { return {{0, limit < 0 ? 0 : limit, {}}, Checked()}; }
Gauge start_anywhere(int limit) { return {0, limit, {}}; }

Checked raise(Gauge& gauge, Checked token) {
    if (gauge.level < gauge.limit) ++gauge.level;
    return token;
}
void lower(Gauge& gauge, int by) { gauge.level -= by; }
Gauge widen(Gauge gauge, int limit) {
    gauge.limit = std::max(gauge.limit, limit);
    return gauge;
}
void shrink(Gauge& gauge) { gauge.limit = gauge.limit > 1 ? 1 : gauge.limit; }
// It goes wrong only in a state that no history reaches.
void ring(Gauge& gauge) {
    if (gauge.alarm.index() == 1) gauge.level = -1;
}
// It would pass if it were run on the initial state.
void skip(Gauge& gauge) { gauge.level = gauge.level == 77 ? -1 : gauge.level; }
std::optional<Gauge> overflow(const Gauge& gauge) {
    return gauge.level > gauge.limit ? std::optional(gauge) : std::nullopt;
}

// expect: sound_trace proved bounded
ASSAY_MACHINE(sound, Gauge, &is_valid);
// expect: sound_start proved
ASSAY_INITIAL(sound, start, &start);
// expect: sound_raise proved
ASSAY_TRANSITION(sound, raise, &raise);
// expect: sound_lower proved
ASSAY_TRANSITION_WITH(sound, lower, &lower, Gauge& gauge, int by) {
    call.expects(0 <= by && by <= gauge.level);
    const int before = gauge.level;
    call();
    call.ensures(gauge.level == before - by);
}
// expect: sound_widen proved
ASSAY_TRANSITION(sound, widen, &widen);
// expect: sound_ring failed: invariant is false
ASSAY_TRANSITION(sound, ring, &ring);
// expect: sound_skip failed: invariant is false
ASSAY_TRANSITION(sound, skip, &skip);
// expect: sound_overflow vacuous
ASSAY_TRANSITION(sound, overflow, &overflow);
// expect: sound_never vacuous
ASSAY_TRANSITION_WITH(sound, never, &shrink, Gauge& gauge) {
    call.expects(gauge.level < 0);
    call();
}

// expect: three_steps proved
ASSAY_SEQUENCE(three_steps, sound_raise, sound_widen, sound_lower);
// expect: steps_through_a_failed_one unknown: sound_skip
ASSAY_SEQUENCE(steps_through_a_failed_one, sound_raise, sound_skip);

// expect: faulty_trace failed: invariant is false
ASSAY_MACHINE(faulty, Gauge, &is_valid);
// expect: faulty_start proved
ASSAY_INITIAL(faulty, start, &start);
// expect: faulty_raise proved
ASSAY_TRANSITION(faulty, raise, &raise);
// expect: faulty_shrink failed: invariant is false
ASSAY_TRANSITION(faulty, shrink, &shrink);

// expect: unfounded_trace failed: invariant is false
ASSAY_MACHINE(unfounded, Gauge, &is_valid);
// expect: unfounded_start failed: invariant is false
ASSAY_INITIAL(unfounded, start, &start_anywhere);
// expect: unfounded_lower failed
ASSAY_TRANSITION(unfounded, lower, &lower);
