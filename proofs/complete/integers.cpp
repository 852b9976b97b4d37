// Which types may carry money, and that no value changes on the way in.
#include "reference/shares.hpp"

#include <aliquot/amount.hpp>
#include <assay/assay.hpp>

#include <limits>

namespace aliquot::proofs {

template <class Target, class... Sources>
void check_fits_exactly_its_range() {
    const auto check_one = [](auto value) {
        const reference::Wide exact = value;
        assay::check(detail::fits<Target>(value) ==
                     (std::numeric_limits<Target>::min() <= exact && exact <= std::numeric_limits<Target>::max()));
    };
    (check_one(assay::any<Sources>()), ...);
}

template <class... Targets>
void check_each_fits() {
    (check_fits_exactly_its_range<Targets, std::int16_t, std::uint8_t, std::int32_t, std::uint32_t, std::int64_t,
                                  std::uint64_t, Amount, detail::Uint128>(),
     ...);
}

ASSAY_PROOF(proof_complete_conversions) { check_each_fits<std::uint32_t, std::int64_t, std::uint64_t, Amount>(); }

ASSAY_PROOF(proof_complete_money_types) {
    assay::check(Integer<short> && Integer<Amount> && Integer<detail::Uint128>);
    assay::check(!Integer<bool> && !Integer<double>);
    assay::check(detail::greatest<std::int64_t> == std::numeric_limits<std::int64_t>::max());
    assay::check(detail::greatest<Amount> == std::numeric_limits<Amount>::max());
}

} // namespace aliquot::proofs
