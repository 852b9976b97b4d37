// Writes to constants of each kind, and pointers that leave an array within a global.
#include <assay/assay.hpp>

#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

void overwrite(const int& place) { const_cast<int&>(place) = 9; }

struct Entry {
    const int key;
    int value;
};

struct Cached {
    int source;
    mutable int cache;
    mutable unsigned reads : 4;

    int read() const {
        reads = 1;
        return cache = source;
    }
};

struct Closing {
    int state = 1;
    ~Closing() { state = 0; }
};

struct Large {
    int cells[8];
};

int one() { return 1; }
const int settled = one();
const std::string greeting = "a text that is too long to lie in the object";

struct Table {
    int first[3];
    int second[3];
    int last;
};
Table table;
Table tables[2];
int* cursor = table.second + 1;
std::span<int> view{table.first};

constexpr int key_of(const Entry& entry) { return *&entry.key; }
static_assert(key_of({4, 5}) == 4);

template <class T>
int* start_of_second() {
    return table.second;
}

unsigned any_below(unsigned limit) {
    const auto index = assay::any<unsigned>();
    assay::assume(index < limit);
    return index;
}

} // namespace

// expect: const_parameter failed
ASSAY_PROOF(const_parameter) {
    [](const int amount) { overwrite(amount); }(1);
}

// expect: const_parameter_in_memory failed
ASSAY_PROOF(const_parameter_in_memory) {
    [](const Large large) { overwrite(large.cells[3]); }({});
}

// expect: const_member failed
ASSAY_PROOF(const_member) {
    Entry entry{1, 2};
    overwrite(entry.key);
}

// expect: const_member_by_binding failed
ASSAY_PROOF(const_member_by_binding) {
    Entry entry{1, 2};
    auto& [key, value] = entry;
    overwrite(key);
}

// expect: const_member_in_constexpr_function failed
ASSAY_PROOF(const_member_in_constexpr_function) {
    Entry entry{1, 2};
    [](Entry& inner) constexpr { const_cast<int&>(inner.key) = 3; }(entry);
}

// expect: key_of_a_map failed
ASSAY_PROOF(key_of_a_map) {
    std::map<int, int> map{{1, 2}};
    overwrite(map.begin()->first);
}

// expect: const_on_the_heap failed
ASSAY_PROOF(const_on_the_heap) {
    const std::unique_ptr<const int> owner(new const int(1));
    overwrite(*owner);
}

// expect: const_in_for failed
ASSAY_PROOF(const_in_for) {
    for (const int limit = one();;) return overwrite(limit);
}

// expect: const_global_from_a_constructor failed
ASSAY_PROOF(const_global_from_a_constructor) { overwrite(settled); }

// expect: const_static_local failed
ASSAY_PROOF(const_static_local) {
    static const int first = one();
    std::memset(const_cast<int*>(&first), 0, sizeof first);
}

// expect: const_with_destructor failed
ASSAY_PROOF(const_with_destructor) {
    const Closing closing;
    overwrite(closing.state);
}

// expect: const_with_mutable failed
ASSAY_PROOF(const_with_mutable) {
    const Cached cached{1, 0, 0};
    overwrite(cached.source);
}

// expect: legal_writes_near_constants proved
ASSAY_PROOF(legal_writes_near_constants) {
    const Cached cached{1, 0, 0};
    Entry entry{1, 2};
    overwrite(entry.value);
    const std::unique_ptr<const Closing> owner(new const Closing);
    std::vector<Entry> entries{entry};
    entries.pop_back();
    entries.push_back({3, 4});
    std::optional<Entry> maybe(entry);
    maybe.emplace(entries.front());
    const std::unordered_map<int, int> hashed{{1, 2}};
    const std::string copy = greeting;
    assay::check(cached.read() == 1 && key_of(*maybe) == 3 && hashed.at(1) == 2 && copy == greeting);
}

// expect: leaves_array_of_global failed
ASSAY_PROOF(leaves_array_of_global) {
    int* cells = table.first;
    cells[any_below(4)] = 1;
}

// expect: leaves_array_of_global_backwards failed
ASSAY_PROOF(leaves_array_of_global_backwards) {
    start_of_second<char>();
    start_of_second<long>()[-1] = 1;
}

// expect: leaves_array_of_static_local failed
ASSAY_PROOF(leaves_array_of_static_local) {
    static Table own;
    std::memset(&own.second[0], 0, 4 * sizeof(int));
}

// expect: leaves_array_of_global_element failed
ASSAY_PROOF(leaves_array_of_global_element) {
    const struct {
        int* cells;
    } holder{tables[1].second};
    holder.cells[3] = 1;
}

// expect: leaves_array_through_initialised_pointer failed
ASSAY_PROOF(leaves_array_through_initialised_pointer) { cursor[2] = 1; }

// expect: leaves_array_through_initialised_span failed
ASSAY_PROOF(leaves_array_through_initialised_span) { view.data()[3] = 1; }

// expect: stays_in_arrays_of_global proved
ASSAY_PROOF(stays_in_arrays_of_global) {
    std::memset(&table, 0, sizeof table);
    int* cells = table.first;
    cells[any_below(3)] = 1;
    cursor[-1] = cursor[1] = view.back();
    for (int& cell : tables[1].second) cell = 2;
    assay::check(table.last == 0 && cursor == &table.second[1]);
}

namespace {

struct Walker {
    Walker() {}
    int* place = table.first;
};

void write_fourth(int* cells = table.first) { cells[3] = 1; }
void overwrite_default(const int& place = settled) { overwrite(place); }

int (&first_cells)[3] = table.first;
constexpr int* fixed_cells = table.first;

Entry returned_constant() {
    const Entry entry{1, one()};
    overwrite(entry.value);
    return entry;
}

} // namespace

// expect: through_default_member failed
ASSAY_PROOF(through_default_member) { Walker().place[3] = 1; }

// expect: through_default_argument failed
ASSAY_PROOF(through_default_argument) { write_fourth(); }

// expect: constant_as_default_argument failed
ASSAY_PROOF(constant_as_default_argument) { overwrite_default(); }

// expect: through_reference failed
ASSAY_PROOF(through_reference) { write_fourth(first_cells); }

// expect: through_const_pointer failed
ASSAY_PROOF(through_const_pointer) {
    int* const cells = table.first;
    cells[3] = 1;
}

// expect: through_constexpr_pointer failed
ASSAY_PROOF(through_constexpr_pointer) { fixed_cells[3] = 1; }

// expect: constant_that_is_returned failed
ASSAY_PROOF(constant_that_is_returned) { returned_constant(); }
