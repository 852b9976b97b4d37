#pragma once

#include <cstddef>

namespace assay {

inline std::size_t mix_hash(std::size_t seed, std::size_t value) {
    const std::size_t product = (seed ^ value) * 0x9e37'79b9'7f4a'7c15;
    return product ^ (product >> 29);
}

// For keys that have a hash() member.
struct MemberHash {
    template <class T>
    std::size_t operator()(const T& key) const {
        return key.hash();
    }
};

} // namespace assay
