// The arbitrary inputs that harnesses start from.
#pragma once

#include "reference/shares.hpp"

#include <aliquot/aliquot.hpp>
#include <assay/assay.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace aliquot::proofs {

template <std::size_t Count>
using Shares = std::array<std::uint32_t, Count>;

// Every valid vector. The reference says which those are, so a kernel that refuses too much cannot narrow a proof.
template <std::size_t Count>
Shares<Count> any_valid_shares() {
    const auto shares = assay::any<Shares<Count>>();
    assay::assume(reference::are_valid_shares(shares));
    return shares;
}

// Every share from 0 to 10'000.
inline std::uint32_t any_share() {
    const auto share = assay::any<std::uint32_t>();
    assay::assume(share <= reference::whole);
    return share;
}

inline Amount any_amount_from(Amount least) {
    const auto amount = assay::any<Amount>();
    assay::assume(amount >= least);
    return amount;
}

inline Amount any_negative_amount() {
    const auto amount = assay::any<Amount>();
    assay::assume(amount < 0);
    return amount;
}

// From 0 to 2^16 - 1.
inline Amount any_small_amount() { return assay::any<std::uint16_t>(); }

inline std::size_t any_size_up_to(std::size_t most) {
    const auto size = assay::any<std::size_t>();
    assay::assume(size <= most);
    return size;
}

} // namespace aliquot::proofs
