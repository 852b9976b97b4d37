// The kernel's contracts. None has a precondition or a frame: each holds for every argument, and nothing is written.
#include "reference/shares.hpp"

#include <aliquot/aliquot.hpp>
#include <assay/contracts.hpp>

#include <algorithm>

// Every result there is: any value, or any status but ok.
template <>
struct assay::Generator<aliquot::Result<aliquot::Amount>> {
    static aliquot::Result<aliquot::Amount> make() {
        const auto status = assay::any<aliquot::Status>();
        if (status != aliquot::Status::ok) return status;
        return assay::any<aliquot::Amount>();
    }
};

// NOLINTBEGIN(readability-identifier-naming): a contract is a type, but is named as its result is.
namespace aliquot::proofs {

using reference::Wide;

constexpr auto split_part_of_amount = &split_part<Amount, std::uint32_t>;

ASSAY_CONTRACT(contract_split_part, split_part_of_amount, Amount amount, std::uint32_t share) {
    const Result<Amount> part = call();
    if (amount < 0) {
        call.ensures(part.status() == Status::amount_negative);
    } else if (share > reference::whole) {
        call.ensures(part.status() == Status::share_out_of_range);
    } else {
        call.ensures(part.status() == Status::ok);
        call.ensures(reference::is_floor(*part, amount, share));
    }
}

ASSAY_CONTRACT(contract_validate_shares, &validate_shares, std::span<const std::uint32_t> shares) {
    const Status status = call();
    // The reference would walk a list of any length, so the length is tested first.
    call.ensures((status == Status::ok) == (shares.size() <= 32 && reference::are_valid_shares(shares)));
}

constexpr Result<Plan> (*plan_from_shares)(std::span<const std::uint32_t>) noexcept = &Plan::from_shares;

ASSAY_CONTRACT(contract_plan_from_shares, plan_from_shares, std::span<const std::uint32_t> shares) {
    const Result<Plan>& plan = call();
    call.ensures(plan.status() == validate_shares(shares));
    if (plan) {
        call.ensures(plan->size() == shares.size() && plan->part_count() == shares.size());
        call.ensures(plan->rule() == Rule::last && plan->weight_sum() == reference::whole);
    }
}

constexpr auto exact_share_of_amount = &exact_share<Amount, Amount, std::uint64_t, std::uint64_t>;

ASSAY_CONTRACT(contract_exact_share, exact_share_of_amount, Amount amount, std::uint64_t weight, std::uint64_t sum) {
    const Result<ExactShare<Amount>> share = call();
    if (weight > sum) {
        call.ensures(share.status() == Status::weight_out_of_range);
    } else if (sum == 0) {
        call.ensures(amount == 0 ? share && share->floor == 0 : share.status() == Status::weights_all_zero);
    } else {
        const Wide remainder = amount < 0 ? -Wide{share->remainder} : Wide{share->remainder};
        call.ensures(share->remainder < sum && Wide{share->floor} * sum + remainder == Wide{amount} * weight);
    }
}

constexpr auto fee_on_amount = &fee_on<Amount, Amount>;

ASSAY_CONTRACT(contract_fee_on, fee_on_amount, Amount amount, const Fee<Amount>& fee) {
    const Result<Amount> charged = call();
    if (fee.fixed < 0 || fee.minimum < 0 || fee.cap < 0) {
        call.ensures(charged.status() == Status::fee_negative);
    } else if (fee.basis_points > reference::whole) {
        call.ensures(charged.status() == Status::fee_rate_too_large);
    } else {
        const Wide sign = amount < 0 ? -1 : 1;
        const Wide most = std::min(sign * amount, Wide{fee.cap});
        call.ensures(std::min(most, Wide{std::max(fee.fixed, fee.minimum)}) <= sign * *charged &&
                     sign * *charged <= most);
    }
}

// A share and its complement leave at most one unit, by the contract alone.
ASSAY_PROOF(proof_complete_two_parts_through_contract) {
    assay::use<contract_split_part>();
    const auto amount = assay::any<Amount>();
    const auto share = assay::any<std::uint32_t>();
    assay::assume(amount >= 0 && share <= reference::whole);
    const Wide dust = Wide{amount} - *split_part(amount, share) - *split_part(amount, total_shares - share);
    assay::check(dust == 0 || dust == 1);
}

} // namespace aliquot::proofs
// NOLINTEND(readability-identifier-naming)
