// The inline assembly that is modelled, and that all other is refused.
#include <assay/assay.hpp>

#include <cstdint>

namespace {

struct Division {
    std::uint32_t quotient;
    std::uint32_t remainder;
};

Division divide(std::uint32_t high, std::uint32_t low, std::uint32_t divisor) {
    Division result{};
    __asm__("divl %[by]" : "=a"(result.quotient), "=d"(result.remainder) : [by] "r"(divisor), "a"(low), "d"(high));
    return result;
}

} // namespace

// expect: div_is_exact proved
ASSAY_PROOF(div_is_exact) {
    const auto high = assay::any<std::uint32_t>();
    const auto low = assay::any<std::uint32_t>();
    const auto divisor = assay::any<std::uint32_t>();
    assay::assume(high < divisor);
    const auto [quotient, remainder] = divide(high, low, divisor);
    assay::check(remainder < divisor);
    assay::check(std::uint64_t{quotient} * divisor + remainder == (std::uint64_t{high} << 32) + low);
}

// expect: div_traps_on_a_large_quotient failed: does not fit
ASSAY_PROOF(div_traps_on_a_large_quotient) { divide(assay::any<std::uint8_t>(), 0, 255); }

// expect: mul_gives_both_halves proved
ASSAY_PROOF(mul_gives_both_halves) {
    const auto a = assay::any<std::uint64_t>();
    const auto b = assay::any<std::uint64_t>();
    std::uint64_t low = a;
    std::uint64_t high = 0;
    __asm__("mulq %2" : "+a"(low), "=d"(high) : "rm"(b));
    assay::check(low == a * b && high == __uint128_t{a} * b >> 64);
}

// expect: barrier_keeps_its_value proved
ASSAY_PROOF(barrier_keeps_its_value) {
    const auto before = assay::any<int>();
    int after = before;
    __asm__ volatile("" : "+r"(after));
    assay::check(after == before);
}

// expect: output_from_nowhere unsupported: inline assembly
ASSAY_PROOF(output_from_nowhere) {
    int value = 0;
    __asm__ volatile("" : "=r"(value));
    assay::check(value == 0);
}

// expect: signed_div_is_not_div unsupported: inline assembly
ASSAY_PROOF(signed_div_is_not_div) {
    int low = -4;
    int high = -1;
    __asm__("idivl %2" : "+a"(low), "+d"(high) : "r"(2));
    assay::check(low == -2);
}

// expect: output_in_either_register unsupported: inline assembly
ASSAY_PROOF(output_in_either_register) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__("mull %3" : "=ad"(low), "=da"(high) : "a"(6), "r"(7));
    assay::check(low == 42);
}

// expect: input_in_either_register unsupported: inline assembly
ASSAY_PROOF(input_in_either_register) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__("mull %3" : "=a"(low), "=d"(high) : "ac"(6), "r"(7));
    assay::check(low == 42);
}
