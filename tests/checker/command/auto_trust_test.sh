#!/usr/bin/env bash
# `assay auto` leaves out no function, and no input without saying so.
# shellcheck disable=SC2016 # The backticks are text.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cat >trusts.cpp <<'END'
#include <memory>
#include <vector>
struct Range { int low, high; };
union Word { int whole; float real; };
struct Table { Range rows[17]; };
struct Book { std::vector<int> pages; };
struct Node { Node* next; };
class Counter { int count = 0; public: void add(const int&) {} };
struct Scaled { Scaled() {} Scaled(const Scaled&, int) {} template <class T> Scaled(T*) {} int by = 1; };
struct Plain { Plain() {} Plain(const Plain&) = default; int by = 1; };
void in_union(Word&, int&) {}
void in_table(int& cell, Table& table) {}
void in_book(Book& book, int& page) {}
void in_owner(std::unique_ptr<int>& owner, int& value) {}
void in_rows(int cells[1], Range rows[1]) {}
void shares(std::shared_ptr<int>, std::shared_ptr<int>) {}
void chains(int a[2], int b[2], int c[2]) {}
void cycles(Node& node) {}
void builds_some(Scaled) {}
void builds_all(Plain) {}
void generates_all(int& step, Range& range, int cells[2]) {}
int rate();
extern const int limit = 3;
int reads_a_constant() { return 6 / limit; }
int reads_a_static_local() { static int calls = 0; return 6 / ++calls; }
int reads_a_variable() { return 6 / rate(); }
END
echo 'int current = 1; int rate() { return current; }' >rate.cpp
exits 0 auto trusts.cpp rate.cpp --bounded-arguments --max-elements 2 --json results.json
trusts() {
    local found
    found=$(jq -r --arg name "$1" '.results[] | select(.name == $name) | .trusted | join("; ")' results.json)
    [[ $found == "$2" ]] || complain "$1 trusts: $found"
}
trusts in_union 'that `argument_2` leads nowhere within `argument`'
trusts in_table 'that `cell` leads nowhere within `table`'
trusts in_book 'that `page` leads nowhere within `book`'
trusts in_owner 'that `value` leads nowhere within `owner`'
trusts in_rows 'that `cells` leads nowhere within `rows`'
trusts Counter::add 'that `argument` leads nowhere within `*this`; that each Counter is fresh from a constructor'
trusts shares 'that each std::shared_ptr is the only owner of its object'
trusts chains 'that no range overlaps two others'
trusts cycles 'that `node` leads nowhere within itself'
trusts builds_some 'that each Scaled is fresh from a constructor (1 of its 3)'
trusts builds_all 'that each Plain is fresh from a constructor'
trusts generates_all ''
trusts reads_a_constant ''
trusts reads_a_static_local 'the initial value of `reads_a_static_local()::calls`'
trusts reads_a_variable 'the initial value of `current`'

cat >common.hpp <<'END'
static int by_macro(int a) { return a / PARTS; }
constexpr int parts = PARTS;
static int helper() { return parts; }
inline int by_callee(int a) { return a / helper(); }
inline int alike(int a) { return a / 2; }
END
printf '#define PARTS 2\n#include "common.hpp"\nint own(int a) { return -a; }\n' >safe.cpp
printf '#define PARTS 0\n#include "common.hpp"\nint own(int a) { return a + 1; }\n' >unsafe.cpp
exits 1 auto safe.cpp unsafe.cpp --replay replays
for name in by_macro by_callee; do
    says "proved      $name in safe.cpp"
    says "failed      $name in unsafe.cpp"
done
says 'proved      alike ('
says '9 harnesses in'
[[ $(find replays -name 'own*.sh' | wc -l) == 2 ]] || complain 'two functions share a replay'
exits 1 auto safe.cpp unsafe.cpp --filter 'by_macro in unsafe.cpp' --replay replays
replays 'division by zero'
