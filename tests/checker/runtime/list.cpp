// Two lists, read in both directions after each operation.
#include "observe.hpp"

#include <list>

namespace {

using List = std::list<unsigned>;

List::iterator some_place(List& list) { return std::next(list.begin(), random_below(list.size() + 1)); }

void change(List& list, List& other) {
    switch (random_below(9)) {
    case 0: list.erase(some_place(list), list.end()); break;
    case 1: list.reverse(); break;
    case 2: list.swap(other); break;
    case 3: list.swap(list); break;
    case 4: {
        const auto place = some_place(list);
        list.splice(place, other, some_place(other), other.end());
        break;
    }
    case 5: list.sort(); break;
    default: *list.emplace(some_place(list)) = random_below(100);
    }
}

} // namespace

void exercise() {
    List lists[2];
    for (int round = 0; round < 150; ++round) {
        change(lists[round % 2], lists[1 - round % 2]);
        for (const List& list : lists) {
            observe(list.size());
            for (const unsigned value : list) observe(value);
            for (auto place = list.rbegin(); place != list.rend(); ++place) observe(*place);
        }
    }
}
