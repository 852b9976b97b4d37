// Runs generated programs natively. Standard input has a line for each program, with a character for each of its
// inputs: 1 to run it. Standard output gets a Run for each that ran.
#include "native.hpp"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <iterator>

namespace fuzz {
namespace {

void (*harnesses[1 << 12])();
unsigned harness_count = 0;

Run run;
U32 unread_bits;
std::jmp_buf after_run;

void run_input(void (*harness)(), U32 input) {
    run = {};
    unread_bits = input;
    if (setjmp(after_run) == 0) harness();
#ifdef FUZZ_EXACT
    forget_objects();
#endif
    std::fwrite(&run, sizeof run, 1, stdout);
}

} // namespace

bool offer_harness(void (*harness)()) noexcept {
    if (harness_count == std::size(harnesses)) std::abort();
    harnesses[harness_count++] = harness;
    return true;
}

U32 take_bits(unsigned bits) {
    const U32 taken = unread_bits % (1U << bits);
    unread_bits >>= bits;
    return taken;
}

void check(bool holds) {
    if (!holds) end_run(Outcome::failed);
}

void reach(unsigned check_number) { run.reached_checks |= U64(1) << check_number; }

void observe(U128 value) { run.observed[run.observations++] = value; }

void end_run(Outcome outcome) {
    run.outcome = outcome;
    std::longjmp(after_run, 1);
}

} // namespace fuzz

void assay::assume(bool holds) {
    if (!holds) fuzz::end_run(fuzz::Outcome::assumed_away);
}

// What UndefinedBehaviorSanitizer calls in place of a trap.
extern "C" void fuzz_trap() { fuzz::end_run(fuzz::Outcome::failed); }

// Programs may leak.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

int main() {
    for (unsigned index = 0; index < fuzz::harness_count; ++index) {
        U32 input = 0;
        for (int wanted = std::getchar(); wanted == '0' || wanted == '1'; wanted = std::getchar(), ++input)
            if (wanted == '1') fuzz::run_input(fuzz::harnesses[index], input);
    }
}
