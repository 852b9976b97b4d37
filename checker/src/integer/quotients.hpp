// Division rounded down, in a normal form: code that divides by limbs, by parts or by a reciprocal ends up with
// the same atom as code that divides once.
#pragma once

#include "integer/facts.hpp"

namespace assay {

class Quotients {
public:
    explicit Quotients(Facts& facts) : facts_(facts) {}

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
    std::optional<Polynomial> flatten(const Quantity& dividend, const Integer& divisor);
    Polynomial atom_for(const Quantity& dividend, const Quantity& divisor);

    Facts& facts_;
    std::unordered_map<Division, Symbol, MemberHash> atoms_;
    std::unordered_map<Symbol, Division> by_constant_;
};

} // namespace assay
