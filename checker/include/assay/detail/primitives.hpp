// What the checker does for the other headers. A replay defines these natively.
#pragma once

#include <cstddef>

namespace assay::detail {

bool offer_harness(void (*harness)()) noexcept __asm__("__assay_offer_harness");

// Inputs.

// Fills `size` bytes with an arbitrary number of `bits` bits, extended by its sign or by zeros.
void input(void* target, std::size_t size, unsigned bits, bool is_signed) noexcept __asm__("__assay_input");
// The same for any number of words.
void input_words(void* target, std::size_t count, std::size_t size, bool is_signed) noexcept
    __asm__("__assay_input_words");
// Any number from 0 to `most`.
std::size_t pick(std::size_t most) noexcept __asm__("__assay_pick");
// The same for a variant's index, which --each-variant fixes.
std::size_t pick_alternative(std::size_t most) noexcept __asm__("__assay_pick_alternative");
// A hint not to merge this path with those that took another of these cases.
void keep_apart(std::size_t index, std::size_t cases) noexcept __asm__("__assay_keep_apart");

enum class Bound : int { elements, bytes, depth, steps };
// Asking makes the result bounded.
std::size_t bound(Bound kind) noexcept __asm__("__assay_bound");
// For showing the input that is being made: one of `{[(")]}`, with a name before it, or 0 for only a name.
// `=` names the member that follows, and `#` a member whose elements follow.
void punctuate(char mark, const char* name) noexcept __asm__("__assay_punctuate");
// The next input is called after this parameter of the function, if that is not null, with the suffix.
void name_input(const void* function, unsigned parameter, const char* suffix) noexcept __asm__("__assay_name_input");
// A line among the inputs that has no value.
void note(const char* name, const char* text) noexcept __asm__("__assay_note");
// The result says that it rests on this.
void trust(const char* what, const char* name) noexcept __asm__("__assay_trust");
// Uninitialised memory that lives as long as the harness, and is no leak.
void* lasting_storage(std::size_t size, std::size_t alignment) noexcept __asm__("__assay_lasting_storage");
// While this is on, an input on which the code is faulty is left out.
void leave_out_faults(bool is_on) noexcept __asm__("__assay_leave_out_faults");
// Every global that can change becomes arbitrary.
void input_globals() noexcept __asm__("__assay_input_globals");

// Obligations.

bool can_access(const volatile void* pointer, std::size_t size, std::size_t alignment, bool write) noexcept
    __asm__("__assay_can_access");
// Fails with the message unless the condition holds.
void demand(bool holds, const char* message) noexcept __asm__("__assay_demand");
// The same, but the verdict is only unknown.
void depend_on(bool holds, const char* message) noexcept __asm__("__assay_depend_on");
// An assumption that the user did not write. One that is false ends the path.
void suppose(bool holds) noexcept __asm__("__assay_suppose");
// False for some input if any of these bytes is uninitialised.
bool is_initialised(const volatile void* start, std::size_t size) noexcept __asm__("__assay_is_initialised");

// Replacing calls and loops.

enum class Replacement : int { stub, contract };
// `proof` is named only so that the checker sees what the harness rests on.
void replace(const void* function, const void* by, Replacement kind, void (*proof)()) noexcept
    __asm__("__assay_replace");
void enable_loop(const void* loop) noexcept __asm__("__assay_enable_loop");
// Gives false if the loop is not enabled. Else its frame holds for the rest of the loop that the caller was called in.
bool open_loop(const void* loop) noexcept __asm__("__assay_open_loop");
// Requires that `vary` covered what this round left.
void close_loop() noexcept __asm__("__assay_close_loop");
// While this is on, values on which an operation is undefined are left out, as they were proved not to occur.
void take_as_defined(bool is_on) noexcept __asm__("__assay_take_as_defined");

// Frames.

// The object is the checker's own, and lies outside every frame.
void exempt(const void* object) noexcept __asm__("__assay_exempt");

enum class Permit : int { write, write_and_own, free };
// Adds to the innermost frame. What a place owns is all that its pointers lead to on the heap.
void permit(const volatile void* start, std::size_t size, Permit kind) noexcept __asm__("__assay_permit");
// Assumes that this argument is null, or came from `new` if the size is not zero, or else from malloc.
void suppose_allocated(const volatile void* pointer, std::size_t size, std::size_t alignment) noexcept
    __asm__("__assay_suppose_allocated");
void make_uninitialised(void* start, std::size_t size) noexcept __asm__("__assay_make_uninitialised");
// Each word becomes any value, or uninitialised.
void blur(void* start, std::size_t count, std::size_t size) noexcept __asm__("__assay_blur");
// Gives each word any value that the rounds of a loop can leave: a pointer stays in its object, and what is
// initialised stays so.
void vary(void* start, std::size_t count, std::size_t size, std::size_t stride) noexcept __asm__("__assay_vary");
// Calls `destroy` on these objects. What they led to and is still there may have changed, so it is dropped.
void discard(void* start, std::size_t size, void (*destroy)(void*, std::size_t)) noexcept __asm__("__assay_discard");

// What a contract's proof covers.

// How many bytes from there on the preconditions have asked can_read or can_write about.
std::size_t claimed_size(const volatile void* start) noexcept __asm__("__assay_claimed_size");
// Requires that these bytes are apart from other arguments, unless they have the same `type`, and from globals.
void admit(const volatile void* start, std::size_t size, const void* type, bool owns) noexcept __asm__("__assay_admit");
void end_admission() noexcept __asm__("__assay_end_admission");

} // namespace assay::detail

// For the checker's own variables, which no frame covers and no contract makes arbitrary.
#define ASSAY_BOOKKEEPING [[gnu::section("assay.bookkeeping")]]
