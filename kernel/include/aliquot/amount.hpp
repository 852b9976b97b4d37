// The types that may carry money.
#pragma once

#include <cstdint>
#include <type_traits>

namespace aliquot {

#ifdef __SIZEOF_INT128__
// A signed number of minor units, such as cents. Absent where the compiler has no 128-bit integer.
__extension__ using Amount = __int128;
#endif

namespace detail {

template <class T>
inline constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

#ifdef __SIZEOF_INT128__
__extension__ using Uint128 = unsigned __int128;

// In strict ISO mode the standard traits do not count these two as integers.
template <>
inline constexpr bool is_integer<Amount> = true;
template <>
inline constexpr bool is_integer<Uint128> = true;
#endif

// Whether converting to Target keeps the value.
template <class Target, class Source>
[[nodiscard]] constexpr bool fits(Source value) noexcept {
    if constexpr (std::is_same_v<Target, Source>) {
        return true;
    } else {
        constexpr bool same_signedness = (static_cast<Target>(-1) < 0) == (static_cast<Source>(-1) < 0);
        const auto converted = static_cast<Target>(value);
        return static_cast<Source>(converted) == value && (same_signedness || (converted < 0) == (value < 0));
    }
}

// The greatest value of a signed type. In strict ISO mode numeric_limits need not know Amount.
template <class Signed>
inline constexpr Signed greatest = ((Signed{1} << (8 * sizeof(Signed) - 2)) - 1) * 2 + 1;

} // namespace detail

// Amounts and shares are taken in the caller's own integer type and checked, so that no implicit conversion can
// round a floating-point value or drop high bits on the way in.
template <class T>
concept Integer = detail::is_integer<T>;

// The types that parts come in.
template <class T>
concept Money =
#ifdef __SIZEOF_INT128__
    std::is_same_v<T, Amount> ||
#endif
    std::is_same_v<T, std::int64_t>;

} // namespace aliquot
