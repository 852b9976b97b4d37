// Linear facts about q = floor((y*p + b) / d) for 0 <= p <= d and 0 <= b < d: a proportion of y, rounded somehow.
// They follow from the quotient's own facts, but only by products that the relaxation is slow to find.
#pragma once

#include "integer/facts.hpp"

namespace assay {

class Proportions {
public:
    explicit Proportions(Facts& facts) : facts_(facts) {}

    // Whether 0 <= value < limit, as far as known ranges show.
    bool is_below(const Polynomial& value, const Polynomial& limit);

    // For a new atom that is the floor of dividend / divisor, which is positive.
    void describe(const Quantity& atom, const Polynomial& dividend, const Polynomial& divisor);
    // For any other such floor. It only remembers a range.
    void bound(const Polynomial& quotient, const Polynomial& dividend, const Polynomial& divisor);

private:
    struct Proportion {
        Polynomial amount;
        Polynomial part;
        Polynomial bias;
        Polynomial divisor;
        Polynomial quotient;
    };

    Interval range_of(const Polynomial& polynomial);
    bool is_natural(const Polynomial& polynomial) { return range_of(polynomial).low.sign() >= 0; }
    std::vector<Proportion> readings(const Polynomial& quotient, const Polynomial& dividend, const Polynomial& divisor);
    void define_slice(const Quantity& atom, const Polynomial& slice, const Polynomial& whole);

    Facts& facts_;
    std::vector<Proportion> described_;
};

} // namespace assay
