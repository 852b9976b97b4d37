// Calls that lie outside what a contract's proof covered, and proofs that would cover less than they seem to.
#include <assay/contracts.hpp>

#include <array>
#include <climits>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <string>

struct Item {
    int price;
};

int third_price(const Item* items, std::size_t count) { return count == 3 ? items[99].price : 0; }

// expect: many_structs unknown: take a span
ASSAY_CONTRACT(many_structs, &third_price, const Item* items, std::size_t count) {
    call.expects(assay::can_read(items, count));
    call();
}

using Slots = std::array<std::unique_ptr<int>, 2>;
struct Rack {
    Slots slots;
};

void clear_other(Rack& rack, unsigned index) {
    if (rack.slots[1 - index]) *rack.slots[1 - index] = 0;
}

// expect: neighbour_of_the_frame failed: outside the contract's frame
ASSAY_CONTRACT(neighbour_of_the_frame, &clear_other, Rack& rack, unsigned index) {
    call.expects(index < 2);
    call.writes(rack.slots[index]);
    call();
}

// expect: own_slot proved
ASSAY_CONTRACT(own_slot, &clear_other, Rack& rack, unsigned index) {
    call.expects(index < 2);
    call.writes(rack.slots[1 - index]);
    call();
}

int free_then_read(void* block, const Item& item) {
    std::free(block);
    return item.price;
}

// expect: freeing proved
ASSAY_CONTRACT(freeing, &free_then_read, void* block, const Item&) {
    call.frees(block);
    call();
}

// expect: argument_in_freed_block unknown: within one that is freed
ASSAY_PROOF(argument_in_freed_block) {
    assay::use<freeing>();
    auto* items = static_cast<Item*>(std::calloc(2, sizeof(Item)));
    free_then_read(items, items[1]);
}

int rate = 1;

struct Tariff {
    explicit Tariff(int base) : base(base) {}
    [[nodiscard]] virtual int fee() const { return base / rate; }
    int base;
};
const Tariff tariff(10);

int fee_of(const Tariff& any) { return any.fee(); }
int flat_fee() { return fee_of(tariff); }

// expect: global_behind_a_vtable failed: division
ASSAY_CONTRACT(global_behind_a_vtable, &flat_fee) { call(); }

const Item sentinel{0};
bool is_sentinel(const Item& item) { return &item == &sentinel; }

// expect: never_the_sentinel proved
ASSAY_CONTRACT(never_the_sentinel, &is_sentinel, const Item&) { call.ensures(!call()); }

// expect: passes_the_sentinel unknown: is a global
ASSAY_PROOF(passes_the_sentinel) {
    assay::use<never_the_sentinel>();
    assay::check(!is_sentinel(sentinel));
}

struct Point {
    int x;
    int y;
} origin;
enum Pace { slow, quick, hasty } pace;
std::string motto = "onwards";

bool is_north() { return origin.y > 0 && pace != hasty; }
bool has_motto() { return !motto.empty(); }

// expect: reads_globals proved
ASSAY_CONTRACT(reads_globals, &is_north) { call.ensures(!call() || origin.y > 0); }

// expect: reads_global_string unknown: cannot give `motto
ASSAY_CONTRACT(reads_global_string, &has_motto) { call.ensures(call()); }

// expect: uninitialised_global unknown: `origin` is not wholly initialised
ASSAY_PROOF(uninitialised_global) {
    assay::use<reads_globals>();
    Point half;
    half.x = 1;
    origin = half;
    is_north();
}

int one() { return 1; }
int two() { return 2; }

// expect: stub_on_one_path unsupported: only some paths
ASSAY_PROOF(stub_on_one_path) {
    if (assay::any<bool>()) assay::stub<&one, &two>();
    assay::check(one() == 2);
}

// expect: one_is_two failed
ASSAY_CONTRACT(one_is_two, &one) { call.ensures(call() == 2); }

const std::function<void()> set_up = [] { assay::use<one_is_two>(); };

// expect: contract_from_elsewhere unsupported: does not itself ask for
ASSAY_PROOF(contract_from_elsewhere) {
    set_up();
    assay::check(one() == 2);
}

bool parse(int digit, int& value) {
    if (digit < '0' || digit > '9') return false;
    value = digit - '0';
    return true;
}

// expect: parsing proved
ASSAY_CONTRACT(parsing, &parse, int, int& value) {
    call.may_initialise(value);
    call.ensures(!call() || value < 10);
}

// expect: reads_output_after_success proved
ASSAY_PROOF(reads_output_after_success) {
    assay::use<parsing>();
    int value;
    if (parse(assay::any<int>(), value)) assay::check(value < 10);
}

// expect: reads_output_after_failure failed: uninitialised
ASSAY_PROOF(reads_output_after_failure) {
    assay::use<parsing>();
    int value;
    parse('x', value);
    assay::check(value <= INT_MAX);
}

// expect: does_not_always_initialise unknown: not wholly initialised
ASSAY_CONTRACT(does_not_always_initialise, &parse, int, int& value) {
    call.initialises(value);
    call();
}

struct Named {
    const char* name;
};
std::optional<Named> name_of(bool is_known) { return is_known ? std::optional(Named{"known"}) : std::nullopt; }

// expect: result_that_cannot_be_made proved
ASSAY_CONTRACT(result_that_cannot_be_made, &name_of, bool is_known) { call.ensures(call().has_value() == is_known); }

// expect: needs_that_result unknown: cannot make
ASSAY_PROOF(needs_that_result) {
    assay::use<result_that_cannot_be_made>();
    name_of(true);
}

class Cents {
public:
    explicit Cents(int) {}
    int count = 0;
};
struct Order {
    int id;
    Cents fee{0};
    int quantity;
};
static_assert(!assay::detail::Makeable<Order>, "a member with a default must not be left at it");
