// Counting, reordering and testing the bits of one word. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U8 = std::uint8_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I32 = std::int32_t;
using I64 = std::int64_t;

// expect: parity_by_multiplying_nibbles proved
ASSAY_PROOF(parity_by_multiplying_nibbles) {
    const auto x = any<U64>();
    U64 folded = x ^ (x >> 1);
    folded ^= folded >> 2;
    folded = (folded & 0x1111'1111'1111'1111) * 0x1111'1111'1111'1111;
    check(int((folded >> 60) & 1) == std::popcount(x) % 2);
}

// expect: carry_save_adder_counts_three_words proved
ASSAY_PROOF(carry_save_adder_counts_three_words) {
    const auto [a, b, c] = any<std::array<U32, 3>>();
    const U32 ones = a ^ b ^ c;
    const U32 twos = (a & b) | ((a ^ b) & c);
    check(std::popcount(ones) + 2 * std::popcount(twos) == std::popcount(a) + std::popcount(b) + std::popcount(c));
}

// Octal digits are summed modulo 63, which is enough only for a 32-bit word.
// witness: x = 0xffffffffffffffef
// expect: octal_count_is_widened_too_far failed
ASSAY_PROOF(octal_count_is_widened_too_far) {
    const auto x = any<U64>();
    const U64 digits = x - ((x >> 1) & 0333333333333333333333) - ((x >> 2) & 0111111111111111111111);
    check(int(((digits + (digits >> 3)) & 0707070707070707070707) % 63) == std::popcount(x));
}

// expect: reversal_by_swaps_mirrors_every_bit proved
ASSAY_PROOF(reversal_by_swaps_mirrors_every_bit) {
    const auto x = any<U64>();
    U64 swapped = x;
    U64 mask = ~U64{0};
    for (unsigned width = 32; width != 0; width /= 2) {
        mask ^= mask << width;
        swapped = ((swapped >> width) & mask) | ((swapped << width) & ~mask);
    }
    U64 mirrored = 0;
    for (unsigned i = 0; i < 64; ++i) mirrored = (mirrored << 1) | ((x >> i) & 1);
    check(swapped == mirrored);
}

// expect: de_bruijn_lookup_finds_the_lowest_bit proved
ASSAY_PROOF(de_bruijn_lookup_finds_the_lowest_bit) {
    constexpr U64 sequence = 0x03f7'9d71'b4cb'0a89;
    std::array<U8, 64> position{};
    for (unsigned i = 0; i < 64; ++i) position[(sequence << i) >> 58] = U8(i);
    const auto x = any<U64>();
    assume(x != 0);
    check(position[((x & -x) * sequence) >> 58] == std::countr_zero(x));
}

// Rounding the smeared value up to a power of two wraps when the top bit is set.
// witness: x = 0x80000001
// expect: de_bruijn_logarithm_loses_the_top_bit failed
ASSAY_PROOF(de_bruijn_logarithm_loses_the_top_bit) {
    constexpr U32 sequence = 0x077c'b531;
    std::array<int, 32> position{};
    for (int i = 0; i < 32; ++i) position[(sequence << i) >> 27] = i;
    const auto x = any<U32>();
    assume(x != 0);
    U32 smeared = x;
    for (const int shift : {1, 2, 4, 8, 16}) smeared |= smeared >> shift;
    check(position[((smeared + 1) * sequence) >> 27] - 1 == 31 - std::countl_zero(x));
}

constexpr U64 each_byte = 0x0101'0101'0101'0101;
constexpr U64 high_bits = 0x80 * each_byte;

static U64 flag_zero_bytes(U64 word) { return (word - each_byte) & ~word & high_bits; }

// expect: word_search_finds_the_first_match proved
ASSAY_PROOF(word_search_finds_the_first_match) {
    const auto bytes = any<std::array<U8, 8>>();
    const auto wanted = any<U8>();
    const U64 flags = flag_zero_bytes(std::bit_cast<U64>(bytes) ^ (wanted * each_byte));
    check(std::countr_zero(flags) / 8 == std::find(bytes.begin(), bytes.end(), wanted) - bytes.begin());
}

// A borrow flags the byte after a match too, if it differs only in its lowest bit.
// witness: text = "12,-3456"
// expect: word_search_overcounts_commas failed
ASSAY_PROOF(word_search_overcounts_commas) {
    const auto text = any<std::array<char, 8>>();
    const U64 flags = flag_zero_bytes(std::bit_cast<U64>(text) ^ (',' * each_byte));
    check(std::popcount(flags) == std::count(text.begin(), text.end(), ','));
}

// expect: eight_letters_are_lowered_at_once proved
ASSAY_PROOF(eight_letters_are_lowered_at_once) {
    auto text = any<std::array<U8, 8>>();
    const auto word = std::bit_cast<U64>(text);
    const U64 ascii = word & ~high_bits;
    const U64 from_a = ascii + (0x80 - 'A') * each_byte;
    const U64 past_z = ascii + (0x7f - 'Z') * each_byte;
    const U64 lowered = word | ((from_a & ~past_z & ~word & high_bits) >> 2);
    for (U8& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    check(lowered == std::bit_cast<U64>(text));
}

// expect: xor_and_subtract_extends_any_field proved
ASSAY_PROOF(xor_and_subtract_extends_any_field) {
    const auto word = any<U64>();
    const auto width = any<U8>();
    assume(width >= 1 && width <= 64);
    const U64 sign = U64{1} << (width - 1);
    const U64 field = word & (sign | (sign - 1));
    check(I64((field ^ sign) - sign) == I64(word << (64 - width)) >> (64 - width));
}

// The sign of a wrapped difference does not order values that are far apart.
// witness: a = -2000000000, b = 2000000000
// expect: branch_free_minimum_trusts_the_difference failed
ASSAY_PROOF(branch_free_minimum_trusts_the_difference) {
    const auto a = any<I32>();
    const auto b = any<I32>();
    const auto difference = I32(U32(a) - U32(b));
    check(I32(U32(b) + U32(difference & (difference >> 31))) == std::min(a, b));
}

// expect: carry_free_averages_round_both_ways proved
ASSAY_PROOF(carry_free_averages_round_both_ways) {
    const auto a = any<I64>();
    const auto b = any<I64>();
    const __int128 sum = __int128{a} + b;
    check((a & b) + ((a ^ b) >> 1) == sum >> 1);
    check((a | b) - ((a ^ b) >> 1) == (sum + 1) >> 1);
}

// The mask is complemented in 32 bits, so it clears the top half of the offset.
// witness: offset = 0x100000010, power = 12
// expect: alignment_mask_is_too_narrow failed
ASSAY_PROOF(alignment_mask_is_too_narrow) {
    const auto offset = any<U64>();
    const auto power = any<U8>();
    assume(offset < U64{1} << 48 && power <= 21);
    const U32 alignment = U32{1} << power;
    const U64 aligned = (offset + alignment - 1) & ~(alignment - 1);
    check(aligned % alignment == 0 && aligned - offset < alignment);
}
