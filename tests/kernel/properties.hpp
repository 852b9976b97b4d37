// What the seeded properties draw, and how they are run.
#pragma once

#include <aliquot/amount.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <cstdint>
#include <limits>
#include <sstream>

namespace aliquot {

using Wide = boost::multiprecision::int256_t;

// By limbs, since Boost takes __int128 only with the GNU extensions on.
inline Wide widen(Amount value) {
    return Wide(static_cast<std::int64_t>(value >> 64)) * (Wide(1) << 64) + static_cast<std::uint64_t>(value);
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

template <class Property>
void expect_holds(const Property& property, int cases = 1000) {
    rc::detail::TestParams parameters;
    parameters.seed = 20'260'101;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

} // namespace aliquot
