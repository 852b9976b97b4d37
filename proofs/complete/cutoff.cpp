// The sifting that ranks a long list ends, within the rounds that it promises. weight_batches.cpp has it on wide keys.
#include "proofs/weights.hpp"

#include <algorithm>

namespace aliquot::proofs {

template <std::size_t Count>
struct CountedScratch {
    // Each round but the first drops a key, and goes to each place at most four times.
    static constexpr std::size_t most_visits = Count * 4 * Count;

    std::array<std::uint8_t, Count>& keys;
    std::size_t& visits;

    std::uint8_t& operator[](std::size_t index) const {
        assay::check(++visits <= most_visits);
        return keys[index];
    }
};

ASSAY_PROOF(proof_complete_cutoff_ends) {
    constexpr std::size_t count = 3;
    // One case at a time, so that a sifting that goes round for ever is seen to at once.
    for (std::size_t digits = 0; digits < 64 * count; ++digits) {
        const std::array<std::uint8_t, count> keys{std::uint8_t(digits % 4), std::uint8_t(digits / 4 % 4),
                                                   std::uint8_t(digits / 16 % 4)};
        const std::size_t wanted = digits / 64;
        auto scratch = keys;
        std::size_t visits = 0;
        auto cutoff = detail::find_cutoff(CountedScratch<count>{scratch, visits}, count, wanted,
                                          std::max({keys[0], keys[1], keys[2]}));
        for (std::size_t index = 0; index < count; ++index) {
            assay::check(cutoff.admits(keys[index]) == (reference::place_in_line(keys, index) < wanted));
        }
    }
}

} // namespace aliquot::proofs
