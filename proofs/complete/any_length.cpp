// Plan::split_batch equals Plan::split at any length, by an invariant for each loop over the payments.
#include "proofs/complete/each_count.hpp"
#include "proofs/split_properties.hpp"

#include <assay/loops.hpp>

#include <memory>

namespace aliquot::proofs {

// One arbitrary payment speaks for all.
struct Witness {
    std::size_t payment;
    std::size_t recipients;
    std::array<std::int64_t, max_recipients + 1> expected;
    // How many payments a round of the vector loop takes.
    std::size_t lanes;
} witness;

// States that the witness's parts are right.
void each_part(const std::int64_t* parts, std::size_t length, const auto& state) {
    for (std::size_t recipient = 0; recipient < witness.recipients; ++recipient) {
        state(parts[recipient * length + witness.payment] == witness.expected[recipient]);
    }
}

// The first `done` payments are split. Each lane of the last round is a case of its own, which is easier to prove.
void keep_split(assay::Loop& loop, std::int64_t* parts, std::size_t length, std::size_t done, std::size_t lanes) {
    loop.writes(parts, witness.recipients * length);
    if (witness.payment >= done) return;
    const auto keep = [&] { each_part(parts, length, [&](bool holds) { loop.invariant(holds); }); };
    for (std::size_t back = 1; back <= lanes; ++back) {
        if (witness.payment + back == done) keep();
    }
    if (witness.payment + lanes < done) keep();
}

ASSAY_LOOP(one_by_one, "detail::split_portable", 1, detail::Batch& batch, std::size_t& payment) {
    loop.invariant(payment <= batch.length);
    keep_split(loop, batch.parts, batch.length, payment, 1);
    loop.decreases(batch.length - payment);
}

ASSAY_LOOP(by_vectors, "detail::split_vectors", 2, detail::Batch& batch, const std::size_t& tail,
           std::size_t& payment) {
    loop.invariant(payment <= tail && payment % witness.lanes == 0);
    keep_split(loop, batch.parts, batch.length, payment, witness.lanes);
    loop.decreases(tail - payment);
}

ASSAY_LOOP(by_weights, "detail::SplitBatch::run", 1, std::span<const std::int64_t>& amounts, std::int64_t*& parts,
           std::size_t& payment) {
    loop.invariant(payment <= amounts.size());
    keep_split(loop, parts, amounts.size(), payment, 1);
    loop.decreases(amounts.size() - payment);
}

template <std::size_t Parts>
void check_any_batch(const Plan& plan, BatchPath path, std::size_t lanes) {
    assay::use<one_by_one, by_vectors, by_weights>();
    assay::assume(is_available(path));
    // As many as can have their parts in one object.
    const std::size_t length = any_size_up_to(((std::size_t{1} << 59) - 1) / Parts);
    const std::int64_t* amounts = assay::any_array<std::int64_t>(length);
    // Left undefined, so that a part that is not written fails the proof.
    const auto parts = std::make_unique_for_overwrite<std::int64_t[]>(Parts * length);
    witness = {assay::any<std::size_t>(), Parts, {}, lanes};
    if (witness.payment < length) {
        assay::check(plan.split(amounts[witness.payment], std::span(witness.expected).first(Parts)) == Status::ok);
    }
    assay::cover(length > std::size_t{1} << 40);
    assay::check(plan.split_batch({amounts, length}, {parts.get(), Parts * length}, path) == Status::ok);
    if (witness.payment < length) each_part(parts.get(), length, [](bool holds) { assay::check(holds); });
}

template <BatchPath Path, std::size_t Lanes>
struct OfShares {
    template <std::size_t Count>
    static void batch_equals_split() {
        check_any_batch<Count>(checked_plan(any_valid_shares<Count>()), Path, Lanes);
    }
};

using Avx512 = OfShares<BatchPath::avx512, 8>;
using Avx2 = OfShares<BatchPath::avx2, 4>;
using Portable = OfShares<BatchPath::portable, 1>;

ALIQUOT_PROOFS_AT(proof_any_length_avx512, Avx512::batch_equals_split, 01, 02, 03, 08)
ALIQUOT_PROOFS_AT(proof_any_length_avx2, Avx2::batch_equals_split, 01, 02, 03, 08)
ALIQUOT_PROOFS_AT(proof_any_length_portable, Portable::batch_equals_split, 01, 02, 03, 08)

// Weights take one loop, whichever path is asked for.
template <Rule Chosen>
void batch_of_weights_equals_split() {
    const auto weights = assay::any<std::array<std::uint64_t, 3>>();
    const auto plan = Plan::from_weights(weights, Chosen);
    assay::assume(plan && (weights[0] != 0 || weights[1] != 0 || weights[2] != 0));
    check_any_batch<Chosen == Rule::separate ? 4 : 3>(*plan, best_batch_path(), 1);
}

ASSAY_PROOF(proof_any_length_last) { batch_of_weights_equals_split<Rule::last>(); }
ASSAY_PROOF(proof_any_length_separate) { batch_of_weights_equals_split<Rule::separate>(); }
ASSAY_PROOF(proof_any_length_round_robin) { batch_of_weights_equals_split<Rule::round_robin>(); }
ASSAY_PROOF(proof_any_length_largest_weight) { batch_of_weights_equals_split<Rule::largest_weight>(); }
ASSAY_PROOF(proof_any_length_largest_remainder) { batch_of_weights_equals_split<Rule::largest_remainder>(); }
ASSAY_PROOF(proof_any_length_monotone) { batch_of_weights_equals_split<Rule::monotone>(); }

} // namespace aliquot::proofs
