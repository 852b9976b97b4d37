// Seeded properties, against multiplying and then dividing in Boost's 256-bit integers.
#include "properties.hpp"

#include <aliquot/aliquot.hpp>

#include <limits>
#include <set>
#include <utility>
#include <vector>

namespace aliquot {
namespace {

using Shares = std::vector<std::uint32_t>;

std::vector<Wide> oracle_parts(Amount amount, const Shares& shares) {
    std::vector<Wide> parts(shares.size());
    parts.back() = widen(amount);
    for (std::size_t recipient = 0; recipient + 1 < shares.size(); ++recipient) {
        parts[recipient] = widen(amount) * shares[recipient] / 10'000; // Rounds toward zero.
        parts.back() -= parts[recipient];
    }
    return parts;
}

// The gaps between distinct cuts of the whole.
Shares draw_shares() {
    std::set<std::uint32_t> cuts{total_shares};
    for (std::size_t extra = draw_below(max_recipients); extra > 0; --extra) {
        cuts.insert(1 + draw_below(total_shares));
    }
    Shares shares;
    std::uint32_t previous = 0;
    for (const std::uint32_t cut : cuts) {
        shares.push_back(cut - std::exchange(previous, cut));
    }
    return shares;
}

template <class Signed>
void split_matches_oracle() {
    const auto amount = draw_amount<Signed>();
    const Shares shares = draw_shares();
    RC_LOG() << widen(amount) << " at " << rc::toString(shares);
    std::vector<Signed> parts(shares.size());
    RC_ASSERT(Plan::from_shares(shares)->split(amount, parts) == Status::ok);
    const auto expected = oracle_parts(amount, shares);
    for (std::size_t recipient = 0; recipient < shares.size(); ++recipient) {
        RC_ASSERT(widen(parts[recipient]) == expected[recipient]);
    }
}

TEST(Oracle, SplitIn128Bits) { expect_holds(&split_matches_oracle<Amount>); }

TEST(Oracle, SplitIn64Bits) { expect_holds(&split_matches_oracle<std::int64_t>); }

TEST(Oracle, SplitPart) {
    expect_holds([] {
        const Amount amount = draw_amount<Amount>() & std::numeric_limits<Amount>::max();
        const std::uint32_t share = draw_below(total_shares + 1);
        RC_LOG() << widen(amount) << " at " << share;
        RC_ASSERT(widen(*split_part(amount, share)) == widen(amount) * share / 10'000);
    });
}

TEST(Oracle, ChangingOneShareSpoilsAValidList) {
    expect_holds([] {
        Shares shares = draw_shares();
        RC_ASSERT(validate_shares(shares) == Status::ok);
        const std::uint32_t change = *rc::gen::nonZero<std::uint32_t>();
        shares[draw_below(shares.size())] += change;
        RC_ASSERT(validate_shares(shares) != Status::ok);
    });
}

} // namespace
} // namespace aliquot
