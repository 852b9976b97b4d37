// The words of generated programs in a native run. With FUZZ_EXACT, memory faults are caught by exact.hpp; without,
// memory is used just as the checker sees it used.
#pragma once

#include "plain.hpp"
#include "run.hpp"

#include <cstring>

namespace fuzz {

bool offer_harness(void (*harness)()) noexcept;
// The next bits of the input's number.
U32 take_bits(unsigned bits);
void check(bool holds);
void reach(unsigned check_number);
void observe(U128 value);
[[noreturn]] void end_run(Outcome outcome);

} // namespace fuzz

namespace assay {
void assume(bool holds);
}

#undef ANY
#undef CHECK
#undef CHECK_IF_REACHED
#define ANY(Type, low, bits) static_cast<Type>((low) + fuzz::take_bits(bits))
#define CHECK(number, condition) (fuzz::reach(number), fuzz::check(condition))
#define CHECK_IF_REACHED(condition) fuzz::check(condition)
#define OBSERVE(value) fuzz::observe(value)
#define ASSAY_PROOF(name)                                            \
    static void name();                                              \
    static const bool name##_is_offered = fuzz::offer_harness(name); \
    static void name()

#ifdef FUZZ_EXACT
#include "exact.hpp"
#endif
