// Contracts, stubs and invariants that hold pointers. verify-targets expects the same verdicts on each other target.
#include <assay/loops.hpp>

#include <cstdint>
#include <span>

using assay::any;
using assay::check;

std::size_t chosen;

void fill_down(int* first, int* end) {
    for (int* place = end; place != first;) *--place = 7;
}

ASSAY_LOOP(descending, "fill_down", 1, int*& first, int*& end, int*& place) {
    const auto size = static_cast<std::size_t>(end - first);
    loop.writes(first, size);
    loop.invariant(first <= place && place <= end);
    loop.invariant(chosen >= size || first + chosen < place || first[chosen] == 7);
    loop.decreases(place - first);
}
ASSAY_LOOP(stays_near_the_end, "fill_down", 1, int*& first, int*& end, int*& place) {
    loop.writes(first, end - first);
    loop.invariant(first <= place && place <= end && end - place <= 1);
}
ASSAY_LOOP(last_cell_only, "fill_down", 1, int*& first, int*& end, int*& place) {
    loop.writes(end[-1]);
    loop.invariant(first <= place && place <= end);
}

template <class Invariant>
void check_filled(std::size_t size) {
    assay::use<Invariant>();
    int* const cells = assay::any_array<int>(size);
    chosen = any<std::size_t>();
    fill_down(cells, cells + size);
    if (chosen < size) check(cells[chosen] == 7);
}

// expect: fills_any_length proved
ASSAY_PROOF(fills_any_length) { check_filled<descending>(any<std::size_t>()); }
// expect: pointer_goes_backwards failed: does not keep
ASSAY_PROOF(pointer_goes_backwards) { check_filled<stays_near_the_end>(5); }
// expect: frame_is_too_small failed: outside the loop's frame
ASSAY_PROOF(frame_is_too_small) { check_filled<last_cell_only>(5); }

// expect: never_past_the_loop vacuous
ASSAY_PROOF(never_past_the_loop) {
    assay::use<descending>();
    int cells[3] = {};
    fill_down(cells, cells + 3);
    if (cells[0] != 7) check(false);
}

// On a target of 32 bits the two pointers share one aligned word of 64.
struct alignas(8) Cursors {
    const int* slow;
    const int* fast;
};

const int* race(const int* cells, const int* other) {
    Cursors at{cells, cells};
    for (int round = 0; round < 3; ++round) at = {at.slow + 1, other != nullptr ? other : at.fast + 2};
    return at.fast;
}

ASSAY_LOOP(racing, "race", 1, const int*& cells, Cursors& at, int& round) {
    loop.writes(at);
    loop.invariant(round >= 0 && round <= 3 && at.slow == cells + round && at.fast - at.slow == round);
}
ASSAY_LOOP(ignores_the_second, "race", 1, const int*& cells, Cursors& at, int& round) {
    loop.writes(at);
    loop.invariant(round >= 0 && round <= 3 && at.slow == cells + round);
}

const int squares[] = {0, 1, 4, 9, 16, 25, 36};

// expect: each_pointer_moves proved
ASSAY_PROOF(each_pointer_moves) {
    assay::use<racing>();
    check(*race(squares, nullptr) == 36);
}

// expect: pointer_changes_object unknown: another object
ASSAY_PROOF(pointer_changes_object) {
    assay::use<ignores_the_second>();
    const int other = 1;
    check(race(squares, &other) != nullptr);
}

bool ends_marked(const int* place) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const int* const marker = reinterpret_cast<const int*>(std::uintptr_t{1});
    for (int round = 0; round < 2; ++round) {
        if (place == nullptr) place = marker;
    }
    return reinterpret_cast<std::uintptr_t>(place) % 2 == 1;
}

ASSAY_LOOP(marking, "ends_marked", 1) {}

// expect: null_becomes_a_marker not-proved
ASSAY_PROOF(null_becomes_a_marker) {
    assay::use<marking>();
    check(!ends_marked(any<bool>() ? squares : nullptr));
}

int read_on(const int* place) {
    for (int round = 0; round < 2; ++round) ++place;
    return *place;
}

ASSAY_LOOP(reading_on, "read_on", 1, const int*& place, int& round) {
    loop.invariant(round >= 0 && round <= 2 && place == loop.on_entry(place) + round);
}

// expect: pointer_stays_in_its_member failed: an array within
ASSAY_PROOF(pointer_stays_in_its_member) {
    assay::use<reading_on>();
    const struct {
        int pair[2];
        int next;
    } record{{1, 2}, 3};
    check(read_on(record.pair) == 3);
}

struct Purse {
    std::int64_t balance;

    void move_to(std::span<std::int64_t> parts) {
        parts[0] = balance;
        balance = 0;
    }
};

// expect: moving proved
ASSAY_CONTRACT(moving, &Purse::move_to, Purse& purse, std::span<std::int64_t> parts) {
    call.expects(!parts.empty());
    call.writes(purse);
    call.writes(parts[0]);
    const std::int64_t before = purse.balance;
    call();
    call.ensures(parts[0] == before);
}

// expect: moves_by_contract proved
ASSAY_PROOF(moves_by_contract) {
    assay::use<moving>();
    Purse purse{5};
    std::int64_t parts[2] = {1, 2};
    purse.move_to(parts);
    check(parts[0] == 5 && parts[1] == 2);
}

// expect: moves_to_nowhere failed: a precondition is false
ASSAY_PROOF(moves_to_nowhere) {
    assay::use<moving>();
    Purse{5}.move_to({});
}

// expect: moves_into_itself unknown: lies within another
ASSAY_PROOF(moves_into_itself) {
    assay::use<moving>();
    Purse purse{5};
    purse.move_to({&purse.balance, 1});
    check(purse.balance == 5);
}

// expect: frame_leaves_out_the_object failed: outside the contract's frame
ASSAY_CONTRACT(frame_leaves_out_the_object, &Purse::move_to, Purse&, std::span<std::int64_t> parts) {
    call.expects(!parts.empty());
    call.writes(parts);
    call();
}

std::uintptr_t address_of(const char* text) { return reinterpret_cast<std::uintptr_t>(text); }

// expect: array_may_lie_high failed: a postcondition is false
ASSAY_CONTRACT(array_may_lie_high, &address_of, const char*) { call.ensures(call() < 0xffff'0000U); }

// expect: array_does_not_wrap proved
ASSAY_CONTRACT(array_does_not_wrap, &address_of, const char* text) {
    const auto length = any<std::size_t>();
    call.ensures(call() + length >= address_of(text) || !assay::can_read(text, length));
}

// It owns two counters, whose pointers are copied as one word where they can be.
class Tally {
public:
    Tally(int* hits, int* misses) : both_(__builtin_bit_cast(Both, std::array{hits, misses})) {}
    Tally(const Tally& other) : both_(other.both_) {} // NOLINT(modernize-use-equals-default): it must not be trivial.

    void miss() { *__builtin_bit_cast(std::array<int*, 2>, both_)[1] = 1; }

private:
    using Both = unsigned _BitInt(16 * sizeof(int*));
    Both both_;
};

template <>
struct assay::Generator<Tally> {
    static Tally make() { return {any_array<int>(1), any_array<int>(1)}; }
};

// expect: missing proved
ASSAY_CONTRACT(missing, &Tally::miss, Tally& tally) {
    call.writes(tally);
    call();
}

// expect: owned_memory_is_not_kept unknown: does not own
ASSAY_PROOF(owned_memory_is_not_kept) {
    assay::use<missing>();
    int misses = 0;
    Tally(nullptr, &misses).miss();
    check(misses == 0);
}

int now();
int noon() { return 12; }

// expect: stub_is_called proved
ASSAY_PROOF(stub_is_called) {
    assay::stub<&now, &noon>();
    check(now() == 12);
}

// expect: idle_stub_gives_anything failed: a check is false
ASSAY_PROOF(idle_stub_gives_anything) {
    assay::stub<&now>();
    check(now() != 12);
}
