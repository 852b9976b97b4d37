#include "subject.hpp"

#define ALIQUOT_QUOTE(text) #text
#define ALIQUOT_NUMBER(macro) ALIQUOT_QUOTE(macro)

namespace aliquot::bench {

const char* kernel_compiler() {
#ifdef __clang__
    return "clang " ALIQUOT_NUMBER(__clang_major__);
#else
    return "g++ " ALIQUOT_NUMBER(__GNUC__);
#endif
}

bool kernel_split(Amount amount, const Plan& plan, std::span<Amount> parts) {
    return plan.split(amount, parts) == Status::ok;
}

bool kernel_plan_and_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts) {
    const auto plan = Plan::from_shares(shares);
    return plan && plan->split(amount, parts) == Status::ok;
}

bool kernel_split_batch(std::span<const std::int64_t> amounts, const Plan& plan, std::span<std::int64_t> parts,
                        BatchPath path) {
    return plan.split_batch(amounts, parts, path) == Status::ok;
}

bool kernel_split(Amount amount, const WeightsView& view, std::span<Amount> parts) {
    return view.split(amount, parts) == Status::ok;
}

bool kernel_split_running(Amount& total, Amount amount, const Plan& plan, std::span<Amount> parts) {
    return plan.split_running(total, amount, parts) == Status::ok;
}

bool kernel_split_running(Amount& total, Amount amount, const WeightsView& view, std::span<Amount> parts) {
    return view.split_running(total, amount, parts) == Status::ok;
}

bool kernel_refund(const std::vector<Amount>& paid, Amount& refunded, Amount amount, std::span<Amount> parts) {
    return refund(paid, refunded, amount, parts) == Status::ok;
}

} // namespace aliquot::bench
