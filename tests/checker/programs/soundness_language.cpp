// Functions, classes and exceptions. A failing twin shows that the feature is executed and not skipped.
#include <assay/assay.hpp>

#include <cstdarg>
#include <typeinfo>

using assay::any;
using assay::assume;
using assay::check;

template <class... Values>
constexpr long sum_of(Values... values) {
    return (0L + ... + values);
}

// expect: templates_fold proved
ASSAY_PROOF(templates_fold) {
    const int x = any<int>();
    check(sum_of(x, short{2}, x) == 2L * x + 2);
}

// expect: lambdas_capture proved
ASSAY_PROOF(lambdas_capture) {
    int total = any<short>();
    const int start = total;
    auto add = [&total, step = 0](auto extra) mutable { total += ++step + extra; };
    add(1);
    add(2L);
    check(total == start + 6);
}

// expect: capture_by_value_is_a_copy failed
ASSAY_PROOF(capture_by_value_is_a_copy) {
    int value = any<int>();
    const auto read = [value] { return value; };
    value = 0;
    check(read() == 0);
}

struct Fee {
    virtual ~Fee() = default;
    virtual int of(int amount) const = 0;
};

struct Named {
    virtual ~Named() = default;
    virtual char initial() const { return 'n'; }
};

struct Flat : virtual Fee {
    int of(int) const override { return flat; }
    int flat = 3;
};

struct Half : Named, virtual Fee {
    int of(int amount) const override { return amount / divisor; }
    char initial() const override { return 'h'; }
    int divisor = 2;
};

const Fee& any_fee() {
    static const Flat flat;
    static const Half half;
    return any<bool>() ? static_cast<const Fee&>(flat) : half;
}

// expect: virtual_call_reaches_only_overriders proved
ASSAY_PROOF(virtual_call_reaches_only_overriders) {
    const int fee = any_fee().of(10);
    check(fee == 3 || fee == 5);
}

// expect: virtual_call_reaches_every_overrider failed
ASSAY_PROOF(virtual_call_reaches_every_overrider) { check(any_fee().of(10) == 3); }

struct Counter {
    virtual int up() { return ++count; }
    int down() { return --count; }
    int count = 0;
    int spare = 0;
};

// expect: member_pointers_choose proved
ASSAY_PROOF(member_pointers_choose) {
    const bool goes_up = any<bool>();
    Counter counter;
    check((counter.*(goes_up ? &Counter::up : &Counter::down))() == (goes_up ? 1 : -1));
    counter.*(goes_up ? &Counter::count : &Counter::spare) = 9;
    check((counter.count == 9) == goes_up);
}

int doubled(int x) { return 2 * x; }

int negated(int x) { return -x; }

// expect: function_pointers_are_indexed proved
ASSAY_PROOF(function_pointers_are_indexed) {
    int (*const table[])(int) = {doubled, negated};
    const bool index = any<bool>();
    check(table[index](4) == (index ? -4 : 8));
}

// expect: dynamic_cast_crosses_bases proved
ASSAY_PROOF(dynamic_cast_crosses_bases) {
    const Fee& fee = any_fee();
    const auto* named = dynamic_cast<const Named*>(&fee);
    check((named != nullptr) == (typeid(fee) == typeid(Half)));
    if (named != nullptr) check(named->initial() == 'h');
}

// expect: dynamic_cast_of_a_reference_throws failed
ASSAY_PROOF(dynamic_cast_of_a_reference_throws) { check(dynamic_cast<const Half&>(any_fee()).divisor == 2); }

unsigned triangle(unsigned n) { return n == 0 ? 0 : n + triangle(n - 1); }

// expect: recursion_ends proved
ASSAY_PROOF(recursion_ends) {
    const auto n = any<unsigned>();
    assume(n <= 6);
    check(2 * triangle(n) == n * (n + 1));
}

// expect: recursion_goes_deep_enough failed
ASSAY_PROOF(recursion_goes_deep_enough) { check(triangle(any<unsigned>() % 7) != 21); }

int constructed = 0;
const int first_global = ++constructed;
const int second_global = ++constructed;

// expect: globals_are_constructed_in_order proved
ASSAY_PROOF(globals_are_constructed_in_order) {
    check(first_global == 1 && second_global == 2);
    constructed = 9;
}

// expect: each_harness_starts_afresh proved
ASSAY_PROOF(each_harness_starts_afresh) { check(constructed == 2); }

int first_given(int value) {
    static const int kept = value;
    return kept;
}

// expect: static_local_is_initialised_once proved
ASSAY_PROOF(static_local_is_initialised_once) {
    const bool is_early = any<bool>();
    if (is_early) first_given(1);
    check(first_given(2) == (is_early ? 1 : 2));
}

struct Guard {
    int& log;
    int digit;
    ~Guard() { log = log * 10 + digit; }
};

void work(int& log, bool fails) {
    const Guard outer{log, 1};
    if (fails) throw Half{};
    const Guard inner{log, 2};
}

// expect: unwinding_runs_destructors proved
ASSAY_PROOF(unwinding_runs_destructors) {
    const bool fails = any<bool>();
    int log = 0;
    try {
        work(log, fails);
    } catch (const Flat&) {
        log = -1;
    } catch (const Fee& fee) {
        log += 100 * fee.of(8);
    }
    check(log == (fails ? 401 : 21));
}

// expect: handler_of_another_type_does_not_catch failed
ASSAY_PROOF(handler_of_another_type_does_not_catch) {
    int log = 0;
    try {
        work(log, any<bool>());
    } catch (const Flat&) {
        return;
    }
}

// expect: rethrow_keeps_the_object proved
ASSAY_PROOF(rethrow_keeps_the_object) {
    const int sent = any<int>();
    try {
        try {
            throw sent;
        } catch (int& value) {
            value ^= 1;
            throw;
        }
    } catch (int value) {
        check(value == (sent ^ 1));
    }
}

long sum_of_first(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    long total = 0;
    while (count-- > 0) total += va_arg(arguments, int);
    va_end(arguments);
    return total;
}

// expect: variadic_arguments_arrive proved
ASSAY_PROOF(variadic_arguments_arrive) {
    const int x = any<int>();
    check(sum_of_first(8, 1, 1, 1, 1, 1, 1, 1, x) == x + 7L);
}

// expect: variadic_argument_is_missing failed
ASSAY_PROOF(variadic_argument_is_missing) { sum_of_first(1 + any<bool>(), 1); }
