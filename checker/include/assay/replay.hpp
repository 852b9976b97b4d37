// The native meaning of assay.hpp, for the one file of a replay: inputs come from a table, and a false check aborts.
#pragma once

#include <assay/assay.hpp>

#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(misc-definitions-in-headers)
namespace assay::replay {

// The replay defines these. The inputs are decimal numbers, and end with null.
extern const bool checks_leaks;
extern const char* const inputs[];

inline void (*chosen_harness)() = nullptr;

// If generated arguments show no fault, a second run puts them at addresses that are no more aligned than they must be.
inline bool has_arguments = false;
inline bool skews_arguments = false;
// Under `auto`, the inputs meet the function's own assumptions, so a false one is that of a function that it calls.
inline bool checks_assumptions = false;

// The checker's run did not come this way, so nothing was shown.
[[noreturn]] inline void give_up(const char* why) {
    std::fprintf(stderr, "replay: %s\n", why);
    std::_Exit(0);
}

template <class T>
T next() {
    T value;
    detail::input(&value, sizeof value, 0, false);
    return value;
}

} // namespace assay::replay

namespace assay {

void assume(Condition condition) noexcept {
    if (replay::checks_assumptions) detail::demand(condition.holds, "a precondition is false");
    detail::suppose(condition.holds);
}

void check(Condition condition, unsigned long long) noexcept {
    if (condition.holds) return;
    std::fputs("replay: a check is false\n", stderr);
    std::abort();
}

void check(Condition condition, MayBeUnreachable) noexcept { check(condition); }

void cover(Condition, unsigned long long) noexcept {}

bool detail::offer_harness(void (*harness)()) noexcept {
    if (replay::chosen_harness == nullptr) replay::chosen_harness = harness;
    return true;
}

void detail::input(void* target, std::size_t size, unsigned, bool) noexcept {
    static const char* const* next = replay::inputs;
    if (*next == nullptr) replay::give_up("the harness went past the failure, which the sanitizers cannot see");
    const char* text = *next++;
    const int sign = *text == '-' ? -1 : 1;
    auto* bytes = static_cast<unsigned char*>(std::memset(target, 0, size));
    for (text += sign < 0 ? 1 : 0; *text != '\0'; ++text) {
        int carry = sign * (*text - '0');
        for (std::size_t index = 0; index < size; ++index, carry >>= 8) {
            carry += bytes[index] * 10;
            bytes[index] = static_cast<unsigned char>(carry);
        }
    }
}

void detail::input_words(void* target, std::size_t count, std::size_t size, bool) noexcept {
    for (std::size_t index = 0; index < count; ++index)
        input(static_cast<char*>(target) + index * size, size, 0, false);
}

std::size_t detail::pick(std::size_t) noexcept { return replay::next<std::size_t>(); }
std::size_t detail::pick_alternative(std::size_t) noexcept { return replay::next<std::size_t>(); }
// The inputs keep to their bounds by themselves.
std::size_t detail::bound(Bound) noexcept { return SIZE_MAX; }

void* detail::lasting_storage(std::size_t size, std::size_t alignment) noexcept {
    void* storage = nullptr;
    const std::size_t skew = replay::skews_arguments ? alignment : 0;
    replay::has_arguments = true;
    if (posix_memalign(&storage, alignment < sizeof storage ? sizeof storage : 2 * alignment, skew + size) != 0)
        replay::give_up("an input is too large for this machine");
#if __has_feature(address_sanitizer)
    __lsan_ignore_object(storage);
    // The sanitizer rounds an empty block up to a byte.
    if (size == 0) __asan_poison_memory_region(static_cast<char*>(storage) + skew, 1);
#endif
    return static_cast<char*>(storage) + skew;
}

void detail::demand(bool holds, const char* message) noexcept {
    if (holds) return;
    std::fprintf(stderr, "replay: %s\n", message);
    std::abort();
}

void detail::suppose(bool holds) noexcept {
    if (!holds) replay::give_up("an assumption is false");
}

void ensure(Condition condition, unsigned long long) noexcept __asm__("__assay_ensure");
void ensure(Condition condition, unsigned long long) noexcept {
    detail::demand(condition.holds, "a postcondition is false");
}

// A replay runs every call and every round, and does not see frames.
namespace detail {
void keep_apart(std::size_t, std::size_t) noexcept {}
void punctuate(char, const char*) noexcept {}
void name_input(const void*, unsigned, const char*) noexcept {}
void note(const char* name, const char* text) noexcept { std::fprintf(stderr, "replay: %s %s\n", name, text); }
void trust(const char*, const char*) noexcept {}
void leave_out_faults(bool) noexcept {}
void input_globals() noexcept {}
void depend_on(bool, const char*) noexcept {}
bool is_initialised(const volatile void*, std::size_t) noexcept { return true; }
void replace(const void*, const void*, Replacement, void (*)()) noexcept {}
bool open_loop(const void*) noexcept { return false; }
void close_loop() noexcept {}
void take_as_defined(bool) noexcept {}
void exempt(const void*) noexcept {}
void permit(const volatile void*, std::size_t, Permit) noexcept {}
void suppose_allocated(const volatile void*, std::size_t, std::size_t) noexcept {}
void make_uninitialised(void*, std::size_t) noexcept {}
void blur(void*, std::size_t, std::size_t) noexcept {}
void vary(void*, std::size_t, std::size_t, std::size_t) noexcept {}
void discard(void*, std::size_t, void (*)(void*, std::size_t)) noexcept {}
std::size_t claimed_size(const volatile void*) noexcept { return 0; }
void admit(const volatile void*, std::size_t, const void*, bool) noexcept {}
void end_admission() noexcept {}
} // namespace detail

// Natively, a constant cannot be told from a variable.
bool detail::can_access(const volatile void* pointer, std::size_t size, std::size_t alignment, bool) noexcept {
#if __has_feature(address_sanitizer)
    if (pointer != nullptr && __asan_region_is_poisoned(const_cast<void*>(pointer), size) != nullptr) return false;
#endif
    return size != 0 && pointer != nullptr && reinterpret_cast<std::uintptr_t>(pointer) % alignment == 0;
}

} // namespace assay

extern "C" {

const char* __asan_default_options() {
    return assay::replay::checks_leaks
               ? "detect_leaks=1"
               : "detect_leaks=0:detect_invalid_pointer_pairs=2:handle_abort=1:dump_registers=0:print_summary=0";
}

void __assay_check_assumptions() { assay::replay::checks_assumptions = true; }

// A stale copy of a pointer must not hide a leak.
const char* __lsan_default_options() { return "use_stacks=0:use_registers=0"; }

// What programs for other checkers leave undefined.
[[gnu::weak]] void __VERIFIER_assume(int condition) { assay::assume(condition); }
[[gnu::weak]] void __VERIFIER_error() { assay::check(false); }
[[gnu::weak]] void reach_error() { assay::check(false); }
}

// A program that is checked from its own main brings that.
[[gnu::weak]] int main(int count, char** words) {
    if (assay::replay::chosen_harness == nullptr) assay::replay::give_up("the harness is not in this program");
    assay::replay::skews_arguments = count > 1;
    assay::replay::chosen_harness();
    if (count == 1 && assay::replay::has_arguments) execl(words[0], words[0], "skewed", nullptr);
    std::fputs("replay: the harness ended without a fault that the sanitizers can see\n", stderr);
}
// NOLINTEND(misc-definitions-in-headers)
