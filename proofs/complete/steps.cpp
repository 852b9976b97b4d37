// Cash steps: each part is a multiple of the step, but for the one that takes the rest, and no money is lost.
#include "proofs/complete/each_rule.hpp"
#include "proofs/weights.hpp"

namespace aliquot::proofs {

// Stands for a plan or a view under any rule: its parts are any that have the amount's sign and sum to it.
template <std::size_t Count>
struct AnySplitter {
    std::array<detail::Magnitude<Amount>, Count>& given;

    std::size_t part_count() const { return Count; }
    std::uint64_t weight_sum() const { return 1; }

    Status split(Amount amount, std::span<Amount> parts) const {
        assay::check(parts.size() == Count);
        assay::assume(reference::total(naturals(given)) == magnitude(amount));
        for (std::size_t index = 0; index < Count; ++index) {
            parts[index] = static_cast<Amount>(amount < 0 ? -given[index] : given[index]);
        }
        return Status::ok;
    }
};

// The rule splits the whole steps, and the rest goes to the place that was asked for.
template <std::size_t Count, std::size_t OddTo>
void check_steps() {
    constexpr std::size_t places = OddTo == CashStep::apart ? Count + 1 : Count;
    const auto amount = assay::any<Amount>();
    const auto step = assay::any<std::uint64_t>();
    assay::assume(step != 0);
    auto given = assay::any<std::array<detail::Magnitude<Amount>, Count>>();
    std::array<Amount, places> parts;
    assay::check(split_in_steps(AnySplitter<Count>{given}, amount, {step, OddTo}, parts) == Status::ok);
    assay::check(reference::sum(parts) == amount);
    for (std::size_t index = 0; index < places; ++index) {
        const Natural steps = index < Count ? given[index] : 0;
        const Natural odd = index == OddTo || index == Count ? magnitude(amount) % step : 0;
        assay::check(Natural(parts[index]) == with_sign_of(amount, steps * step + odd));
    }
}

template <std::size_t Count>
void steps_with_odd_apart() {
    check_steps<Count, CashStep::apart>();
}

template <std::size_t Count>
void steps_with_odd_to_a_part() {
    check_steps<Count, Count / 2>();
}

ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_steps_apart, steps_with_odd_apart)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_steps_to_part, steps_with_odd_to_a_part)

ASSAY_PROOF(proof_complete_steps_default_to_one) {
    const auto amount = assay::any<Amount>();
    auto given = assay::any<std::array<detail::Magnitude<Amount>, 1>>();
    std::array<Amount, 2> parts;
    assay::check(split_in_steps(AnySplitter<1>{given}, amount, {}, parts) == Status::ok);
    assay::check(parts[0] == amount && parts[1] == 0);
}

ASSAY_PROOF(proof_complete_steps_by_plan) {
    const AnyWeights<Plan, Rule::separate, 2> any;
    const auto amount = assay::any<std::int64_t>();
    const CashStep step{assay::any<std::uint64_t>(), any_size_up_to(2)};
    assay::assume(step.size != 0);
    std::array<std::int64_t, 3> parts;
    assay::check(split_in_steps(any.splitter, amount, step, parts) == Status::ok);
    assay::check(reference::sum(parts) == amount);
}

} // namespace aliquot::proofs
