// Arbitrary fees.
#pragma once

#include "proofs/inputs.hpp"

namespace aliquot::proofs {

template <class Part>
bool is_valid(const Fee<Part>& fee) {
    return fee.fixed >= 0 && fee.minimum >= 0 && fee.cap >= 0 && fee.basis_points <= reference::whole;
}

template <class Part>
Fee<Part> any_valid_fee() {
    const Fee<Part> fee{assay::any<Part>(), assay::any<std::uint32_t>(), assay::any<Part>(), assay::any<Part>()};
    assay::assume(is_valid(fee));
    return fee;
}

// Whether the part lies between zero and the amount.
inline bool is_slice(Amount part, Amount amount) {
    return amount < 0 ? amount <= part && part <= 0 : 0 <= part && part <= amount;
}

} // namespace aliquot::proofs
