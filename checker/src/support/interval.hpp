// Closed ranges of integers, with arithmetic that contains every result.
#pragma once

#include "support/integer.hpp"

#include <algorithm>

namespace assay {

struct Interval {
    Integer low;
    Integer high;

    static Interval point(const Integer& value) { return {value, value}; }
    static Interval of_unsigned(unsigned width) { return {0, Integer::all_ones(width)}; }
    static Interval of_signed(unsigned width) {
        return {-Integer::power_of_two(width - 1), Integer::all_ones(width - 1)};
    }

    bool is_point() const { return low == high; }
    bool is_empty() const { return low > high; }
    bool contains(const Integer& value) const { return low <= value && value <= high; }
    bool contains(const Interval& other) const { return low <= other.low && other.high <= high; }
    Integer span() const { return high - low; }
    bool operator==(const Interval&) const = default;
};

inline Interval intersect(const Interval& a, const Interval& b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

inline Interval hull(const Interval& a, const Interval& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline Interval operator+(const Interval& a, const Interval& b) { return {a.low + b.low, a.high + b.high}; }
inline Interval operator+(const Interval& a, const Integer& b) { return {a.low + b, a.high + b}; }
inline Interval operator-(const Interval& a, const Interval& b) { return {a.low - b.high, a.high - b.low}; }

inline Interval operator*(const Interval& a, const Integer& factor) {
    if (factor.sign() < 0) return {a.high * factor, a.low * factor};
    return {a.low * factor, a.high * factor};
}

inline Interval operator*(const Interval& a, const Interval& b) {
    if (a.low.sign() >= 0 && b.low.sign() >= 0) return {a.low * b.low, a.high * b.high};
    return hull(a * b.low, a * b.high);
}

// The divisor must be positive.
inline Interval floor_div(const Interval& a, const Integer& divisor) {
    return {floor_div(a.low, divisor), floor_div(a.high, divisor)};
}

// The integers whose multiple by `factor`, which is not zero, lies in the interval.
inline Interval unscale(const Interval& a, const Integer& factor) {
    if (factor == 1) return a;
    if (factor.sign() < 0) return {ceil_div(a.high, factor), floor_div(a.low, factor)};
    return {ceil_div(a.low, factor), floor_div(a.high, factor)};
}

} // namespace assay
