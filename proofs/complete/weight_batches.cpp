// Under each rule, a batch gives what single splits give. So does the way that long lists are ranked.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

template <class Splitter, Rule Chosen, std::size_t Count>
void check_batch_equals_split() {
    constexpr std::size_t length = 3;
    using Any = AnyWeights<Splitter, Chosen, Count>;
    const Any any;
#ifdef __wasm__
    // small_batches.cpp has a plan's other sums.
    assay::assume(!std::is_same_v<Splitter, Plan> || any.splitter.weight_sum() > detail::SmallWeights::greatest_sum);
#endif
    const auto amounts = assay::any<std::array<std::int64_t, length>>();
    std::array<std::int64_t, Any::part_count * length> parts;
    assay::check(any.splitter.split_batch({}, {}) == Status::ok);
    assay::check(any.splitter.split_batch(amounts, parts) == Status::ok);
    for (std::size_t payment = 0; payment < length; ++payment) {
        const auto expected = any.split(amounts[payment]);
        for (std::size_t row = 0; row < expected.size(); ++row) {
            assay::check(parts[row * length + payment] == expected[row]);
        }
    }
}

template <Rule Chosen>
struct BatchUnder {
    template <std::size_t Count>
    static void equals_split() {
        check_batch_equals_split<Plan, Chosen, Count>();
        check_batch_equals_split<WeightsView, Chosen, Count>();
    }
};

#define ALIQUOT_BATCH_PROOFS(rule) \
    ALIQUOT_PROOFS_AT(proof_complete_##rule##_batch, BatchUnder<Rule::rule>::equals_split, 01, 03, 08, 32)

ALIQUOT_FOR_EACH_RULE(ALIQUOT_BATCH_PROOFS)

// A view sifts the keys of more than 32 recipients, which is beyond a proof. This calls the sifting itself, on few.
template <std::size_t Count>
void cutoff_admits_the_largest() {
    const auto keys = assay::any<std::array<std::uint64_t, Count>>();
    const auto most = assay::any<std::uint64_t>();
    const std::size_t wanted = any_size_up_to(Count - 1);
    std::array<std::int64_t, Count> scratch;
    for (std::size_t index = 0; index < Count; ++index) {
        assay::assume(keys[index] <= most);
        scratch[index] = static_cast<std::int64_t>(keys[index]);
    }
    auto cutoff = detail::find_cutoff(scratch.data(), Count, wanted, most);
    for (std::size_t index = 0; index < Count; ++index) {
        assay::check(cutoff.admits(keys[index]) == (reference::place_in_line(keys, index) < wanted));
    }
}

ALIQUOT_PROOF_AT(proof_complete_cutoff, cutoff_admits_the_largest, 02)
ALIQUOT_PROOF_AT(proof_complete_cutoff, cutoff_admits_the_largest, 03)

} // namespace aliquot::proofs
