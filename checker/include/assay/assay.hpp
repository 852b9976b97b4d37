// What a harness is written with. The checker gives these functions their meaning; a replay defines them natively.
#pragma once

#if __cplusplus < 202002L
#error "a file with harnesses needs -std=c++20 or later"
#endif

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

// A replay names its harness in ASSAY_REPLAY. The others are left out, with whatever they would need to link.
#ifdef ASSAY_REPLAY
#define ASSAY_PROOF(name)                                                                   \
    static void name();                                                                     \
    static const bool name##_is_offered =                                                   \
        __builtin_strcmp(#name, ASSAY_REPLAY) == 0 && ::assay::detail::offer_harness(name); \
    static void name()
#else
#define ASSAY_PROOF(name) [[clang::annotate("assay.proof:" #name), gnu::used]] static void name()
#endif

namespace assay {

// Anything that could stand in an `if`.
struct Condition {
    template <class T>
    Condition(const T& value) : holds(static_cast<bool>(value)) {}
    bool holds;
};

enum class MayBeUnreachable : int {};
inline constexpr MayBeUnreachable may_be_unreachable{};

// Only inputs for which the condition holds go on.
void assume(Condition condition) noexcept __asm__("__assay_assume");
// The condition holds whenever this is reached, and some input reaches it. The checker fills in `site`.
void check(Condition condition, unsigned long site = 0) noexcept __asm__("__assay_check");
// The condition holds whenever this is reached.
void check(Condition condition, MayBeUnreachable) noexcept __asm__("__assay_check_if_reached");
// Some input reaches this with the condition true.
void cover(Condition condition, unsigned long site = 0) noexcept __asm__("__assay_cover");

namespace detail {

bool offer_harness(void (*harness)()) noexcept;

// Fills `size` bytes with an arbitrary number of `bits` bits, extended by its sign or by zeros.
void input(void* target, std::size_t size, unsigned bits, bool is_signed) noexcept __asm__("__assay_input");
bool can_access(const volatile void* pointer, std::size_t size, std::size_t alignment, bool write) noexcept
    __asm__("__assay_can_access");

template <class T>
struct Scalar : std::false_type {};

template <unsigned Bits, bool Signed>
struct ScalarOf : std::true_type {
    static constexpr unsigned bits = Bits;
    static constexpr bool is_signed = Signed;
};

template <class T>
    requires std::is_integral_v<T> || std::is_same_v<T, __int128_t> || std::is_same_v<T, __uint128_t>
struct Scalar<T> : ScalarOf<std::is_same_v<T, bool> ? 1 : sizeof(T) * 8, (T(-1) < T(0))> {};
template <class T>
    requires std::is_floating_point_v<T>
struct Scalar<T> : ScalarOf<sizeof(T) * 8, false> {};
template <unsigned Bits>
struct Scalar<_BitInt(Bits)> : ScalarOf<Bits, true> {};
template <unsigned Bits>
struct Scalar<unsigned _BitInt(Bits)> : ScalarOf<Bits, false> {};

template <class T>
inline constexpr bool is_plain_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_plain_array<std::array<T, Size>> =
    std::is_trivially_default_constructible_v<T> && std::is_move_assignable_v<T>;

template <class T>
T make();

template <class T>
concept Makeable = Scalar<T>::value || std::is_enum_v<T> || std::is_union_v<T> || std::is_aggregate_v<T>;

// Becomes an arbitrary value of whichever member it initialises. A class's own constructor must not take it, as
// that would leave some of the class's values out.
struct Member {
    template <Makeable T>
    operator T() && {
        return make<T>();
    }
    template <class T>
        requires(!Makeable<T>)
    operator T() && = delete;
};

template <class T, std::size_t... Index>
constexpr bool takes_members(std::index_sequence<Index...>) {
    return requires { T{(void(Index), Member{})...}; };
}

// The most initialisers that T takes, given that it takes Low. High is zero until an upper limit is known.
template <class T, std::size_t Low = 0, std::size_t High = 0>
constexpr std::size_t member_count() {
    constexpr std::size_t probe = High == 0 ? 2 * Low + 1 : (Low + High) / 2;
    if constexpr (probe == Low) {
        return Low;
    } else if constexpr (takes_members<T>(std::make_index_sequence<probe>{})) {
        return member_count<T, probe, High>();
    } else {
        return member_count<T, Low, probe>();
    }
}

// Only the compiler knows which values an enum without a fixed type may hold. It checks them on this read, and
// here the checker takes that check as a filter.
template <class Enum>
[[clang::annotate("assay.filter")]] Enum read_if_valid(const Enum& stored) {
    return stored;
}

template <class T>
T make() {
    if constexpr (Scalar<T>::value) {
        T value;
        input(&value, sizeof value, Scalar<T>::bits, Scalar<T>::is_signed);
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        using Underlying = Scalar<std::underlying_type_t<T>>;
        T value;
        input(&value, sizeof value, Underlying::bits, Underlying::is_signed);
        return read_if_valid(value);
    } else if constexpr (is_plain_array<T>) {
        T values;
        for (auto& value : values) value = make<typename T::value_type>();
        return values;
    } else if constexpr (std::is_union_v<T>) {
        return __builtin_bit_cast(T, make<std::array<unsigned char, sizeof(T)>>());
    } else {
        static_assert(std::is_aggregate_v<T>,
                      "any<T>() makes integers, bool, enums, floats, and arrays and aggregates of those");
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            static_assert(!requires { T{(void(Index), Member{})..., {}}; }, "any<T>() cannot make one of T's members");
            return T{(void(Index), Member{})...};
        }(std::make_index_sequence<member_count<T>()>{});
    }
}

// A function cannot return a C array.
template <class T>
struct Returned {
    using Type = std::remove_cv_t<T>;
};
template <class T, std::size_t Size>
struct Returned<T[Size]> {
    using Type = std::array<typename Returned<T>::Type, Size>;
};

} // namespace detail

// Every value that the language allows for T.
template <class T>
[[clang::annotate("assay.any")]] typename detail::Returned<T>::Type any() {
    return detail::make<typename detail::Returned<T>::Type>();
}

template <class T>
bool can_read(const volatile T* pointer) noexcept {
    return detail::can_access(pointer, sizeof(T), alignof(T), false);
}

template <class T>
bool can_write(const volatile T* pointer) noexcept {
    return detail::can_access(pointer, sizeof(T), alignof(T), true);
}

} // namespace assay
