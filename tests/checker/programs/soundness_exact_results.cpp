// Contracts that give their result, and rounds that are proved by cases. verify-targets runs this for each target too.
#include <assay/loops.hpp>

#include <climits>
#include <cstdint>

using assay::any;
using assay::check;

unsigned triple(unsigned value) { return value + value + value; }

// expect: tripling proved
ASSAY_CONTRACT(tripling, &triple, unsigned value) { call.gives(3 * value); }

// expect: knows_the_result proved
ASSAY_PROOF(knows_the_result) {
    assay::use<tripling>();
    const auto value = any<unsigned>();
    check(triple(triple(value)) == 9 * value);
}

// expect: wrong_about_the_result failed: a check is false
ASSAY_PROOF(wrong_about_the_result) {
    assay::use<tripling>();
    check(triple(any<unsigned>()) != 7);
}

// expect: wrong_once failed: a postcondition is false
ASSAY_CONTRACT(wrong_once, &triple, unsigned value) { call.gives(value == 1234 ? 0 : 3 * value); }

// expect: rests_on_wrong_result unknown: whose own verdict is failed
ASSAY_PROOF(rests_on_wrong_result) {
    assay::use<wrong_once>();
    check(triple(1234) == 0);
}

// expect: never_given vacuous
ASSAY_CONTRACT(never_given, &triple, unsigned value) {
    call.expects(value * 2 == 1);
    call.gives(0U);
}

// expect: given_on_no_path vacuous
ASSAY_CONTRACT(given_on_no_path, &triple, unsigned value) {
    if (value * 2 == 1) return call.gives(0U);
    call();
}

// expect: gives_anything failed: a postcondition is false
ASSAY_CONTRACT(gives_anything, &triple, unsigned) { call.gives(any<unsigned>()); }

// expect: gives_after_the_call failed: before call()
ASSAY_CONTRACT(gives_after_the_call, &triple, unsigned) { call.gives(call()); }

// expect: given_when_small proved
ASSAY_CONTRACT(given_when_small, &triple, unsigned value) {
    if (value < 10) return call.gives(3 * value);
    call();
}

// expect: knows_only_where_given failed: a check is false
ASSAY_PROOF(knows_only_where_given) {
    assay::use<given_when_small>();
    const auto value = any<unsigned>();
    check(triple(value) == 3 * value);
}

struct Price {
    std::uint64_t cents;
    std::uint32_t tax;
    std::uint32_t currency;

    bool operator==(const Price& other) const { return cents == other.cents; }
};

Price in_euros(std::uint64_t cents) { return {cents, 0, 978}; }

// expect: equal_only_by_its_operator failed: a postcondition is false
ASSAY_CONTRACT(equal_only_by_its_operator, &in_euros, std::uint64_t cents) { call.gives(Price{cents, 0, 840}); }

// expect: gives_an_uninitialised_member failed: uninitialised
ASSAY_CONTRACT(gives_an_uninitialised_member, &in_euros, std::uint64_t cents) {
    Price price;
    price.cents = cents;
    price.currency = 978;
    call.gives(price);
}

unsigned take_all(unsigned& purse) {
    const unsigned taken = purse;
    purse = 0;
    return taken;
}

// expect: gives_the_old_value proved
ASSAY_CONTRACT(gives_the_old_value, &take_all, unsigned& purse) {
    call.writes(purse);
    call.gives(purse);
}

// expect: gets_the_old_value proved
ASSAY_PROOF(gets_the_old_value) {
    assay::use<gives_the_old_value>();
    unsigned purse = 5;
    check(take_all(purse) == 5);
}

// expect: frame_is_still_forgotten failed: a check is false
ASSAY_PROOF(frame_is_still_forgotten) {
    assay::use<gives_the_old_value>();
    unsigned purse = 5;
    take_all(purse);
    check(purse == 5);
}

unsigned twice(unsigned count) { return count == 0 ? 0 : 2 + twice(count - 1); }

// expect: given_by_induction proved
ASSAY_CONTRACT(given_by_induction, &twice, unsigned count) {
    call.decreases(count);
    call.gives(2 * count);
}

// expect: given_with_wrong_start failed: a postcondition is false
ASSAY_CONTRACT(given_with_wrong_start, &twice, unsigned count) {
    call.decreases(count);
    call.gives(2 * count + 1);
}

// It goes wrong in one round, if that comes.
std::uint64_t doubled(int first, int end, int faulty) {
    std::uint64_t power = 1;
    for (int round = first; round < end; ++round) power = round == faulty ? 0 : 2 * power;
    return power;
}

ASSAY_LOOP(doubling, "doubled", 1, int& first, int& end, int& round, std::uint64_t& power) {
    loop.by_cases(round, 8);
    loop.invariant(first <= round && round <= end && power == std::uint64_t{1} << (round - first));
    loop.decreases(end - round);
}

void check_doubled(int first, int end, int faulty) {
    assay::use<doubling>();
    check(doubled(first, end, faulty) == std::uint64_t{1} << (end - first));
}

// expect: holds_in_each_case proved
ASSAY_PROOF(holds_in_each_case) { check_doubled(-3, 20, INT_MAX); }
// expect: fails_in_the_first_case failed: does not keep
ASSAY_PROOF(fails_in_the_first_case) { check_doubled(0, 20, 0); }
// expect: fails_in_the_last_case failed: does not keep
ASSAY_PROOF(fails_in_the_last_case) { check_doubled(0, 20, 8); }
// expect: fails_above_the_cases failed: does not keep
ASSAY_PROOF(fails_above_the_cases) { check_doubled(0, 20, 15); }
// expect: fails_below_the_cases failed: does not keep
ASSAY_PROOF(fails_below_the_cases) { check_doubled(-3, 20, -2); }

// expect: no_case_reaches_the_check vacuous
ASSAY_PROOF(no_case_reaches_the_check) {
    assay::use<doubling>();
    if (doubled(0, 4, INT_MAX) != 16) check(false);
}
