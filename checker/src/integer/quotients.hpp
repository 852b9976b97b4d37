// Division rounded down, in a normal form: code that divides by limbs, by parts or by a reciprocal ends up with
// the same atom as code that divides once.
#pragma once

#include "integer/facts.hpp"
#include "integer/proportions.hpp"

namespace assay {

class Quotients {
public:
    Quotients(Facts& facts, const Deadline& deadline) : facts_(facts), deadline_(deadline) {}

    // The divisor must be positive.
    Quantity divide(const Quantity& dividend, const Integer& divisor);
    Quantity divide(const Quantity& dividend, const Quantity& divisor);
    Quantity remainder(const Quantity& dividend, const Quantity& divisor);
    // The lowest `width` bits, as an unsigned number.
    Quantity low_bits(const Quantity& value, unsigned width);

private:
    struct Division {
        Polynomial dividend;
        Polynomial divisor;
        bool operator==(const Division&) const = default;
        std::size_t hash() const { return mix_hash(dividend.hash(), divisor.hash()); }
    };

    Polynomial normalise(const Quantity& dividend, const Integer& divisor);
    std::optional<Polynomial> read_as_reciprocal(const Quantity& dividend, const Integer& divisor);
    std::optional<Polynomial> read_as_fixed_point(const Quantity& dividend, const Integer& divisor);
    std::optional<std::pair<Quantity, Integer>> unnest(const Quantity& dividend) const;
    std::optional<Polynomial> flatten(const Quantity& dividend, const Integer& divisor);
    Polynomial normalise(const Quantity& dividend, const Quantity& divisor);
    void describe_estimate(const Quantity& estimate, const Polynomial& dividend, const Integer& divisor);
    Polynomial atom_for(const Quantity& dividend, const Quantity& divisor);

    Facts& facts_;
    const Deadline& deadline_;
    std::unordered_map<Division, Symbol, MemberHash> atoms_;
    std::unordered_map<Symbol, Division> by_constant_;
    std::unordered_map<Symbol, Division> by_unknown_;
    Proportions proportions_{facts_};
};

} // namespace assay
