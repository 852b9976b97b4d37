// On WebAssembly, a batch by weights of a small sum has floors of its own. It gives the parts of each rule's
// definition.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

// Elsewhere no public call reaches those floors, so this makes the call that WebAssembly's would.
template <class Any>
void split_small_batch(const Any& any, std::span<const std::int64_t> amounts, std::span<std::int64_t> parts) {
#ifdef __wasm__
    assay::check(any.splitter.split_batch(amounts, parts) == Status::ok);
#else
    detail::Summary<std::uint64_t> summary;
    assay::check(detail::summarise(any.list, any.splitter.rule(), summary) == Status::ok);
    const detail::PreparedWeights prepared(any.list, summary);
    detail::fill_rows(detail::SmallWeights(prepared), amounts, parts.data());
#endif
}

template <Rule Chosen>
struct SmallUnder {
    template <std::size_t Count>
    static void follows_definition() {
        constexpr std::size_t length = 2;
        using Any = AnyWeights<Plan, Chosen, Count>;
        const Any any;
        assay::assume(reference::total(any.weights) <= detail::SmallWeights::greatest_sum);
        const auto amounts = assay::any<std::array<std::int64_t, length>>();
        std::array<std::int64_t, Any::part_count * length> parts;
        split_small_batch(any, amounts, parts);
        for (std::size_t payment = 0; payment < length; ++payment) {
            const auto expected = reference::parts<Chosen>(magnitude(amounts[payment]), any.weights);
            for (std::size_t row = 0; row < Any::part_count; ++row) {
                assay::check(Natural(parts[row * length + payment]) == with_sign_of(amounts[payment], expected[row]));
            }
        }
    }
};

#define ALIQUOT_SMALL_PROOFS(rule) \
    ALIQUOT_PROOFS_AT(proof_complete_##rule##_small_batch, SmallUnder<Rule::rule>::follows_definition, 01, 02, 03, 08)

ALIQUOT_FOR_EACH_RULE(ALIQUOT_SMALL_PROOFS)

#ifdef __wasm__
#define ALIQUOT_LONG_SMALL_PROOF(rule) \
    ALIQUOT_PROOF_AT(proof_complete_##rule##_small_batch, SmallUnder<Rule::rule>::follows_definition, 32)

ALIQUOT_FOR_EACH_RULE(ALIQUOT_LONG_SMALL_PROOF)
#endif

} // namespace aliquot::proofs
