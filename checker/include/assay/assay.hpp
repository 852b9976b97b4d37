// What a harness is written with. The checker gives these functions their meaning; a replay defines them natively.
#pragma once

#if __cplusplus < 202002L
#error "a file with harnesses needs -std=c++20 or later"
#endif

#include <assay/detail/library_values.hpp>

#include <cstddef>

// A replay names its harness in ASSAY_REPLAY. The others are left out, with whatever they would need to link.
#ifdef ASSAY_REPLAY
#define ASSAY_HARNESS(function, name, kind)                                                             \
    static void function();                                                                             \
    static const bool function##_is_offered =                                                           \
        ::assay::detail::is_harness_of(ASSAY_REPLAY, name) && ::assay::detail::offer_harness(function); \
    static void function()
#else
#define ASSAY_HARNESS(function, name, kind) \
    [[clang::annotate("assay.proof:" name), clang::annotate("assay.kind:" kind), gnu::used]] static void function()
#endif

#define ASSAY_PROOF(name) ASSAY_HARNESS(name, #name, "proof")

namespace assay {

// Anything that could stand in an `if`.
struct Condition {
    template <class T>
    Condition(const T& value) : holds(static_cast<bool>(value)) {}
    // Arm passes a struct in a whole word, so a bool would come with uninitialised bytes.
    unsigned holds;
};

enum class MayBeUnreachable : int {};
inline constexpr MayBeUnreachable may_be_unreachable{};

// Only inputs for which the condition holds go on.
void assume(Condition condition) noexcept __asm__("__assay_assume");
// The condition holds whenever this is reached, and some input reaches it. The checker fills in `site`.
void check(Condition condition, unsigned long long site = 0) noexcept __asm__("__assay_check");
// The condition holds whenever this is reached.
void check(Condition condition, MayBeUnreachable) noexcept __asm__("__assay_check_if_reached");
// Some input reaches this with the condition true.
void cover(Condition condition, unsigned long long site = 0) noexcept __asm__("__assay_cover");

namespace detail {

// The proof for one variant of a state has that variant's index after its harness's name, in brackets.
constexpr bool is_harness_of(const char* proof, const char* harness) {
    for (; *harness != '\0' && *harness == *proof; ++harness) ++proof;
    return *harness == '\0' && (*proof == '\0' || *proof == '[');
}

// No object has 2^62 bytes, or 2^31 on a target of 32 bits.
template <class T>
inline constexpr std::size_t most_elements = ((std::size_t{1} << (sizeof(void*) == 8 ? 62 : 31)) - 1) / sizeof(T);

// An integer of which every pattern of bits is a value.
template <class T>
concept Word = Scalar<T>::value && !std::is_floating_point_v<T> && Scalar<T>::bits == 8 * sizeof(T);

template <class T>
bool can_access_each(const volatile T* pointer, std::size_t count, bool write) noexcept {
    return count == 0 || (count <= most_elements<T> && can_access(pointer, count * sizeof(T), alignof(T), write));
}

} // namespace detail

// Every value that the language allows for T.
template <class T>
[[clang::annotate("assay.any")]] typename detail::Returned<T>::Type any() {
    return detail::make<typename detail::Returned<T>::Type>();
}

// Whether `count` elements from there on may be read.
template <class T>
bool can_read(const volatile T* pointer, std::size_t count = 1) noexcept {
    return detail::can_access_each(pointer, count, false);
}

template <class T>
bool can_write(const volatile T* pointer, std::size_t count = 1) noexcept {
    return detail::can_access_each(pointer, count, true);
}

// Gives `count` integers, however many that is, each any value.
template <class T>
[[clang::annotate("assay.any")]] void fill_with_any(T* start, std::size_t count) {
    static_assert(detail::Word<T>, "fill_with_any takes integers");
    detail::input_words(start, count, sizeof(T), detail::Scalar<T>::is_signed);
}

// The same in an array of exactly that length, which lives as long as the harness.
template <class T>
[[clang::annotate("assay.any")]] T* any_array(std::size_t count) {
    detail::suppose(count <= detail::most_elements<T>);
    auto* start = static_cast<T*>(detail::lasting_storage(count * sizeof(T), alignof(T)));
    fill_with_any(start, count);
    return start;
}

} // namespace assay
