// Seeded random choices, so that every run makes the same ones.
#pragma once

#include "support/interval.hpp"

#include <cstdint>

namespace assay {

class Random {
public:
    explicit Random(std::uint64_t seed = 1) : state_(seed) {}

    // SplitMix64. <random> would cost every file that includes this a third of a second.
    std::uint64_t word() {
        std::uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58'476d'1ce4'e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d0'49bb'1331'11eb;
        return mixed ^ (mixed >> 31);
    }
    unsigned below(std::size_t limit) { return unsigned(word() % limit); }
    bool one_in(unsigned odds) { return below(odds) == 0; }
    template <class List>
    const auto& pick(const List& list) {
        return list[below(list.size())];
    }

    Integer bits(unsigned width) {
        Integer value;
        for (unsigned filled = 0; filled < width; filled += 64) value = (value << 64) + word();
        return value.wrap(width);
    }
    Integer within(const Interval& range) {
        return range.low + floor_mod(bits(range.span().bit_length() + 8), range.span() + 1);
    }

private:
    std::uint64_t state_;
};

} // namespace assay
