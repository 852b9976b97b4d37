// An amount is divided as basis_points.hpp says, and not just closely enough for the parts to come out right.
#include "proofs/inputs.hpp"

namespace aliquot::proofs {

template <class Signed>
void check_dividend() {
    using Word = detail::Magnitude<Signed>;
    const auto amount = assay::any<Signed>();
    const auto dividend = detail::dividend_of(amount);
    const Word remainder = static_cast<Word>(amount) - dividend.quotient * total_shares;
    assay::check(remainder < Word{1} << 15);
    assay::check(dividend.scaled_remainder == remainder * detail::part_reciprocal);
    assay::check(dividend.sign == (amount < 0 ? UINT64_MAX : 0));
}

ASSAY_PROOF(proof_complete_dividend_64) { check_dividend<std::int64_t>(); }
ASSAY_PROOF(proof_complete_dividend_128) { check_dividend<Amount>(); }

ASSAY_PROOF(proof_complete_signs_in_lanes) {
    const auto amounts = assay::any<std::array<std::int64_t, 4>>();
    std::array<std::int64_t, 4> signs;
    sign_mask(detail::Lanes<detail::Avx2>::load(amounts.data())).store(signs.data());
    for (std::size_t lane = 0; lane < amounts.size(); ++lane) {
        assay::check(signs[lane] == (amounts[lane] < 0 ? -1 : 0));
    }
}

} // namespace aliquot::proofs
