// The least that a device needs: shares that are known only at run time, and one payment.
#include <aliquot/aliquot.hpp>

extern "C" aliquot::Status plain_split(const std::uint32_t* shares, std::size_t count, std::int64_t amount,
                                       std::int64_t* parts) {
    const auto plan = aliquot::Plan::from_shares({shares, count});
    return plan ? plan->split(amount, std::span(parts, count)) : plan.status();
}
