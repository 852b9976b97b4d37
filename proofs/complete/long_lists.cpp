// A view ranks more than 32 recipients in another way. These run it on fixed weights and amounts.
#include "proofs/weights.hpp"

namespace aliquot::proofs {

// With ties and zeros, in no order.
template <std::size_t Count>
constexpr std::array<std::uint64_t, Count> mixed_weights() {
    std::array<std::uint64_t, Count> weights{};
    for (std::size_t recipient = 0; recipient < Count; ++recipient) {
        weights[recipient] = (recipient * recipient + 3) % 13;
    }
    return weights;
}

template <Rule Chosen, std::size_t Count>
void check_long_list() {
    static constexpr auto weights = mixed_weights<Count>();
    const auto view = WeightsView::from_weights(weights, Chosen);
    for (const Amount amount : {Amount{1}, Amount{-100}, Amount{1} << 100}) {
        std::array<Amount, Count> parts;
        assay::check(view->split(amount, parts) == Status::ok);
        const auto expected = reference::parts<Chosen>(magnitude(amount), naturals(weights));
        for (std::size_t recipient = 0; recipient < Count; ++recipient) {
            assay::check(Natural(parts[recipient]) == with_sign_of(amount, expected[recipient]));
        }
    }
}

ASSAY_PROOF(proof_complete_long_list_largest_weight) { check_long_list<Rule::largest_weight, 33>(); }
ASSAY_PROOF(proof_complete_long_list_largest_remainder) { check_long_list<Rule::largest_remainder, 33>(); }

} // namespace aliquot::proofs
