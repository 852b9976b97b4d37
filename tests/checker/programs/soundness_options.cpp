// The faults that options add. The flags must not take any fault away.
// options: --check-leaks --check-unsigned-wrap --check-conversions -- -O2 -w -DNDEBUG -Wp,-DNDEBUG -fno-sanitize=all
#include <assay/assay.hpp>

#include <cassert>
#include <cstdint>
#include <memory>

using assay::any;
using assay::check;

// Passing a scalar reads it.
template <class T>
void use(T) {}

// expect: allocation_leaks_on_one_path failed
ASSAY_PROOF(allocation_leaks_on_one_path) {
    const int* cell = new int;
    if (any<bool>()) delete cell;
}

// expect: allocation_leaks_while_unwinding failed
ASSAY_PROOF(allocation_leaks_while_unwinding) {
    try {
        const int* cell = new int;
        if (any<bool>()) throw 1;
        delete cell;
    } catch (int) {
        return;
    }
}

// expect: owner_frees_while_unwinding proved
ASSAY_PROOF(owner_frees_while_unwinding) {
    try {
        const auto cell = std::make_unique<int>();
        if (any<bool>()) throw 1;
    } catch (int) {
        return;
    }
}

// expect: unsigned_difference_wraps failed
ASSAY_PROOF(unsigned_difference_wraps) { use(any<unsigned>() - 1); }

// expect: unsigned_difference_does_not_wrap proved
ASSAY_PROOF(unsigned_difference_does_not_wrap) { use((any<unsigned>() | 1) - 1); }

// expect: conversion_loses_bits failed
ASSAY_PROOF(conversion_loses_bits) { use<std::uint8_t>(any<unsigned>() % 257); }

// expect: conversion_changes_the_sign failed
ASSAY_PROOF(conversion_changes_the_sign) { use<unsigned>(any<int>()); }

// expect: conversions_are_exact_or_explicit proved
ASSAY_PROOF(conversions_are_exact_or_explicit) {
    use<std::uint8_t>(any<unsigned>() % 256);
    use(static_cast<unsigned>(any<int>()));
}

// expect: assertion_survives_ndebug failed
ASSAY_PROOF(assertion_survives_ndebug) { assert(any<int>() != 12345); }

// expect: overflow_survives_optimisation failed
ASSAY_PROOF(overflow_survives_optimisation) {
    const int x = any<int>();
    check(x + 1 > x);
}
