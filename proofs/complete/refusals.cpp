// Each bad call gets its status, and writes nothing.
#include "proofs/complete/each_count.hpp"
#include "proofs/refused.hpp"
#include "proofs/split_properties.hpp"

#include <limits>
#include <span>

namespace aliquot::proofs {

template <class Part, std::size_t Count>
void check_split_refuses_wrong_size(const Plan& plan) {
    constexpr std::size_t longest = max_recipients + 1;
    const std::size_t size = any_size_up_to(longest);
    assay::assume(size != Count);
    check_refused<Part, longest>(Status::parts_wrong_size, [&](std::span<Part> buffer) {
        return plan.split(assay::any<Part>(), buffer.first(size));
    });
}

template <class Part, class Wider, std::size_t Count>
void check_split_refuses_wide_amount(const Plan& plan) {
    const auto amount = assay::any<Wider>();
    const reference::Wide value = amount;
    assay::assume(value < std::numeric_limits<Part>::min() || value > std::numeric_limits<Part>::max());
    check_refused<Part, Count>(Status::amount_out_of_range,
                               [&](std::span<Part> buffer) { return plan.split(amount, buffer); });
}

template <std::size_t Count>
void refused_split_writes_nothing() {
    const Plan plan = checked_plan(any_valid_shares<Count>());
    check_split_refuses_wrong_size<Amount, Count>(plan);
    check_split_refuses_wrong_size<std::int64_t, Count>(plan);
    check_split_refuses_wide_amount<Amount, detail::Magnitude<Amount>, Count>(plan);
    if constexpr (sizeof(Amount) > sizeof(std::int64_t)) {
        check_split_refuses_wide_amount<std::int64_t, Amount, Count>(plan);
    }
    check_split_refuses_wide_amount<std::int64_t, std::uint64_t, Count>(plan);
}

template <std::size_t Count>
void refused_batch_writes_nothing() {
    constexpr std::size_t length = 2;
    constexpr std::size_t places = Count * length;
    using Buffer = std::span<std::int64_t>;
    const Plan plan = checked_plan(any_valid_shares<Count>());
    const auto amounts = assay::any<std::array<std::int64_t, length>>();

    const std::size_t size = any_size_up_to(places + Count);
    assay::assume(size != places);
    check_refused<std::int64_t, places + Count>(
        Status::parts_wrong_size, [&](Buffer buffer) { return plan.split_batch(amounts, buffer.first(size)); });

    // Every overlap, from the last amount being the first part to the first amount being the last part.
    const std::size_t start = any_size_up_to(places + length - 2);
    check_refused<std::int64_t, places + 2 * (length - 1)>(Status::buffers_overlap, [&](Buffer buffer) {
        return plan.split_batch(buffer.subspan(start, length), buffer.subspan(length - 1, places));
    });

    const auto path = assay::any<BatchPath>();
    assay::assume(!is_available(path));
    check_refused<std::int64_t, places>(Status::path_unavailable,
                                        [&](Buffer buffer) { return plan.split_batch(amounts, buffer, path); });
}

ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_refused_split, refused_split_writes_nothing)
ALIQUOT_PROOF_AT_EACH_COUNT(proof_complete_refused_batch, refused_batch_writes_nothing)

} // namespace aliquot::proofs
