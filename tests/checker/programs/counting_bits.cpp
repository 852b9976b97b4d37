// Counting bits at 64 bits, where SAT solvers stall and single bits as polynomials do not.
#include <assay/assay.hpp>

#include <bit>
#include <cstdint>

using U64 = std::uint64_t;

static U64 count_in_each_byte(U64 word, U64 nibbles = 0x0f0f'0f0f'0f0f'0f0f) {
    word -= (word >> 1) & 0x5555'5555'5555'5555;
    word = (word & 0x3333'3333'3333'3333) + ((word >> 2) & 0x3333'3333'3333'3333);
    return (word + (word >> 4)) & nibbles;
}

// expect: bytes_are_summed_by_a_product proved
ASSAY_PROOF(bytes_are_summed_by_a_product) {
    const auto word = assay::any<U64>();
    assay::check(int(count_in_each_byte(word) * 0x0101'0101'0101'0101 >> 56) == std::popcount(word));
}

// expect: one_full_byte_is_miscounted failed
ASSAY_PROOF(one_full_byte_is_miscounted) {
    const auto word = assay::any<U64>();
    assay::assume(word % 1000 == 123);
    const U64 bytes = count_in_each_byte(word, 0x0f0f'070f'0f0f'0f0f);
    assay::check(int(bytes * 0x0101'0101'0101'0101 >> 56) == std::popcount(word));
}

// expect: a_loop_tests_each_bit proved
ASSAY_PROOF(a_loop_tests_each_bit) {
    const auto word = assay::any<U64>();
    int count = 0;
    for (int place = 0; place < 64; ++place) {
        if ((word & (U64{1} << place)) != 0) ++count;
    }
    assay::check(count == std::popcount(word));
}

// expect: union_and_intersection_count_the_same proved
ASSAY_PROOF(union_and_intersection_count_the_same) {
    const auto [a, b] = assay::any<std::array<U64, 2>>();
    assay::check(std::popcount(a | b) + std::popcount(a & b) == std::popcount(a) + std::popcount(b));
}

// expect: a_difference_is_not_a_union failed
ASSAY_PROOF(a_difference_is_not_a_union) {
    const auto [a, b] = assay::any<std::array<U64, 2>>();
    assay::check(std::popcount(a ^ b) + std::popcount(a & b) == std::popcount(a) + std::popcount(b));
}
