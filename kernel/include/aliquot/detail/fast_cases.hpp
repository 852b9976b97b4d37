// Two cases get a copy of the work to themselves: an amount that fits 64 bits, and two recipients, whose loops would
// cost as much as their arithmetic.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/detail/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace aliquot::detail {

using Pair = std::integral_constant<std::size_t, 2>;

// Calls work(count), where a count of two is a Pair, so that the compiler makes a copy of the work with no loops.
template <class Work>
ALIQUOT_INLINE constexpr auto with_count(std::size_t count, const Work& work) noexcept {
    if (count == Pair::value) [[likely]] {
        return work(Pair{});
    }
    return work(count);
}

// Calls work(amount, count), with the amount in 64 bits where it fits: no part is further from zero than its amount.
template <class Signed, class Work>
ALIQUOT_INLINE constexpr void with_width(Signed amount, std::size_t count, const Work& work) noexcept {
    if (fits<std::int64_t>(amount)) [[likely]] {
        with_count(count, [&](auto known) ALIQUOT_INLINE { work(static_cast<std::int64_t>(amount), known); });
    } else {
        with_count(count, [&](auto known) ALIQUOT_INLINE { work(amount, known); });
    }
}

// Calls visit(recipient) for each in turn.
template <class Visit>
ALIQUOT_INLINE constexpr void for_each_of(std::size_t count, const Visit& visit) noexcept {
    for (std::size_t recipient = 0; recipient < count; ++recipient) {
        visit(recipient);
    }
}

// At -O2, g++ would keep even a loop of two rounds.
template <class Visit>
ALIQUOT_INLINE constexpr void for_each_of(Pair /*count*/, const Visit& visit) noexcept {
    visit(0);
    visit(1);
}

} // namespace aliquot::detail
