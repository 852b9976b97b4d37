// The fee on an amount that is not negative, as it is defined.
#pragma once

#include "reference/rules.hpp"

namespace aliquot::reference {

struct FeeTerms {
    Natural fixed;
    Natural basis_points;
    Natural minimum;
    Natural cap;
};

constexpr Natural fee(Natural amount, const FeeTerms& terms) {
    const auto least = [](Natural a, Natural b) { return a < b ? a : b; };
    const auto most = [](Natural a, Natural b) { return a < b ? b : a; };
    return least(least(amount, terms.cap), most(terms.minimum, terms.fixed + amount * terms.basis_points / 10'000));
}

} // namespace aliquot::reference
