// One small harness, as a newcomer writes it.
#include <assay/assay.hpp>

#include <cstdint>

static std::int64_t fee(std::int64_t amount, std::uint32_t basis_points) { return amount * basis_points / 10'000; }

ASSAY_PROOF(fee_is_at_most_the_amount) {
    const auto amount = assay::any<std::int64_t>();
    const auto basis_points = assay::any<std::uint32_t>();
    assay::assume(amount >= 0 && amount <= 1'000'000'000'000 && basis_points <= 10'000);
    assay::check(fee(amount, basis_points) <= amount);
}
