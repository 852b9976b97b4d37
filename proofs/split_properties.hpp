// Properties of single payments that more than one tier proves.
#pragma once

#include "proofs/inputs.hpp"

namespace aliquot::proofs {

template <std::size_t Count>
Plan checked_plan(const Shares<Count>& shares) {
    const auto plan = Plan::from_shares(shares);
    assay::check(plan.status() == Status::ok);
    return *plan;
}

template <std::size_t Count, class Part>
std::array<Part, Count> checked_split(const Plan& plan, Part amount) {
    std::array<Part, Count> parts; // Left undefined, so that a part that is not written fails the proof.
    assay::check(plan.split(amount, parts) == Status::ok);
    return parts;
}

inline Amount checked_part(Amount amount, std::uint32_t share) {
    const auto part = split_part(amount, share);
    assay::check(part.status() == Status::ok);
    return *part;
}

// The parts sum to the amount, so the last is the amount less the others. It lies between zero and the amount.
template <std::size_t Count>
void check_conservation(Amount amount, const Shares<Count>& shares) {
    const auto parts = checked_split<Count>(checked_plan(shares), amount);
    assay::check(reference::sum(parts) == amount);
    const Amount last = parts.back();
    assay::check(amount >= 0 ? 0 <= last && last <= amount : amount <= last && last <= 0);
}

inline void check_part_is_floor(Amount amount, std::uint32_t share) {
    assay::check(reference::is_floor(checked_part(amount, share), amount, share));
}

inline void check_part_bounds(Amount amount, std::uint32_t share) {
    const Amount part = checked_part(amount, share);
    assay::check(0 <= part && part <= amount);
}

} // namespace aliquot::proofs
