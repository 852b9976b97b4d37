// Seeded properties, against multiplying and then dividing in Boost's 256-bit integers.
#include <aliquot/aliquot.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <limits>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

namespace aliquot {
namespace {

using Wide = boost::multiprecision::int256_t;
using Shares = std::vector<std::uint32_t>;

// By limbs, since Boost takes __int128 only with the GNU extensions on.
Wide widen(Amount value) {
    return Wide(static_cast<std::int64_t>(value >> 64)) * (Wide(1) << 64) + static_cast<std::uint64_t>(value);
}

std::vector<Wide> oracle_parts(Amount amount, const Shares& shares) {
    std::vector<Wide> parts(shares.size());
    parts.back() = widen(amount);
    for (std::size_t recipient = 0; recipient + 1 < shares.size(); ++recipient) {
        parts[recipient] = widen(amount) * shares[recipient] / 10'000; // Rounds toward zero.
        parts.back() -= parts[recipient];
    }
    return parts;
}

// Uniform over the whole range, however small rapidcheck's size is.
template <class T>
T draw_below(T limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(0, limit));
}

// Of any bit length and either sign, and often beside a power of two or a multiple of 10'000.
template <class Signed>
Signed draw_amount() {
    constexpr int bits = 8 * sizeof(Signed);
    const auto limb = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
    const auto high = static_cast<unsigned __int128>(*limb) << 64;
    const auto noise = static_cast<Signed>(high | *limb);
    const int shift = draw_below(bits);
    const Signed any_length = noise >> shift;
    switch (draw_below(4)) {
    case 0: return (std::numeric_limits<Signed>::max() >> shift) ^ (noise % 2);
    case 1: return (std::numeric_limits<Signed>::min() >> shift) ^ (noise % 2);
    case 2: return any_length / 10'000 * 10'000 - draw_below(2);
    default: return any_length;
    }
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

template <class Property>
void expect_holds(const Property& property) {
    rc::detail::TestParams parameters;
    parameters.seed = 20'260'101;
    parameters.maxSuccess = 1000;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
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
