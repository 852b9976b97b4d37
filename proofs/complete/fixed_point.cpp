// A product with a ratio is exactly that of the fixed-point number, rounded up in its last place. Its excess is then no
// more than the argument in ratio.hpp allows for, whether or not some weights would show more.
#include "proofs/inputs.hpp"

namespace aliquot::proofs {

using Exact = unsigned _BitInt(384);

template <detail::Rounding Round, class Factor>
void check_product_is_exact() {
    constexpr int places = sizeof(Factor) / 8 + 1;
    auto ratio = assay::any<detail::Ratio<std::uint64_t, std::uint64_t, places>>();
    ratio.whole = 0;
    assay::assume(ratio.places[places - 1] != UINT64_MAX);
    Exact fraction = 0;
    for (const std::uint64_t place : ratio.places) {
        fraction = (fraction << 64) + place;
    }
    const auto factor = assay::any<Factor>();
    const Exact half = Round == detail::Rounding::nearest ? Exact{1} << (64 * places - 1) : 0;
    assay::check(detail::times<Round>(ratio, factor) == ((fraction + 1) * factor + half) >> (64 * places));
}

ASSAY_PROOF(proof_complete_fixed_point_down_64) { check_product_is_exact<detail::Rounding::down, std::uint64_t>(); }
ASSAY_PROOF(proof_complete_fixed_point_down_128) { check_product_is_exact<detail::Rounding::down, detail::Uint128>(); }
ASSAY_PROOF(proof_complete_fixed_point_nearest_64) {
    check_product_is_exact<detail::Rounding::nearest, std::uint64_t>();
}

// With these weights an exact share comes within 1 / sum of the next integer, where the reciprocal's excess is largest.
ASSAY_PROOF(proof_complete_small_weights_at_their_closest) {
    constexpr std::array<std::uint64_t, 2> weights{65'269, 259};
    constexpr std::uint64_t sum = weights[0] + weights[1];
    const detail::PreparedWeights<std::uint64_t> prepared(weights, {sum, 1, Rule::separate});
    const detail::SmallWeights small(prepared);
    const std::uint64_t any_amount = assay::any<std::uint16_t>();
    for (const std::uint64_t amount : {sum - 253, any_amount}) {
        assay::check(small.floors_of(amount)(0) == amount * weights[0] / sum);
    }
}

} // namespace aliquot::proofs
