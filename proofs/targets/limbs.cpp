// The two functions under every split by weights whose code depends on whether the compiler has a 128-bit integer.
#include <aliquot/aliquot.hpp>
#include <assay/assay.hpp>

#include <cstdint>

namespace aliquot::proofs {

using Exact = unsigned _BitInt(256);

Exact value_of(detail::TwoWords<std::uint64_t> words) { return (Exact{words.high} << 64) + words.low; }

ASSAY_PROOF(proof_target_multiply_add) {
    const auto a = assay::any<std::uint64_t>();
    const auto b = assay::any<std::uint64_t>();
    const auto c = assay::any<std::uint64_t>();
    const auto d = assay::any<std::uint64_t>();
    assay::check(value_of(detail::multiply_add(a, b, c, d)) == Exact{a} * b + c + d);
}

// Long division is proved by induction on its rounds. After k of them, `low` holds the dividend's unused bits above k
// bits of the quotient, and quotient * divisor + high is the number that the used bits make. So after 64, `low` is the
// quotient and `high` the remainder.
ASSAY_PROOF(proof_target_division_round_keeps_its_claim) {
    for (int rounds = 0; rounds < 64; ++rounds) {
        const auto divisor = assay::any<std::uint64_t>();
        const auto high = assay::any<std::uint64_t>();
        const Exact quotient = assay::any<std::uint64_t>();
        const Exact next = assay::any<bool>();
        const Exact later = assay::any<std::uint64_t>();
        assay::assume(high < divisor && quotient < Exact{1} << rounds && later < Exact{1} << (63 - rounds));
        const auto low = static_cast<std::uint64_t>((next << 63) + (later << rounds) + quotient);

        const auto after = detail::divide_one_bit<std::uint64_t>({high, low}, divisor);
        const Exact longer = after.low - (later << (rounds + 1));
        assay::check(after.high < divisor && longer < Exact{2} << rounds);
        assay::check(longer * divisor + after.high == 2 * (quotient * divisor + high) + next);
    }
}

ASSAY_PROOF(proof_target_long_division) {
    const auto dividend = assay::any<detail::TwoWords<std::uint64_t>>();
    const auto divisor = assay::any<std::uint64_t>();
    assay::assume(dividend.high < divisor);
    if (detail::HasDouble<std::uint64_t> || dividend.high == 0) {
        const auto [quotient, remainder] = detail::divide_long(dividend, divisor);
        assay::check(remainder < divisor && Exact{quotient} * divisor + remainder == value_of(dividend));
        return;
    }
    auto state = dividend;
    for (int rounds = 0; rounds < 64; ++rounds) {
        state = detail::divide_one_bit(state, divisor);
    }
    const auto [quotient, remainder] = detail::divide_long(dividend, divisor);
    assay::check(quotient == state.low && remainder == state.high, assay::may_be_unreachable);
}

} // namespace aliquot::proofs
