// Encodings, checksums, hash mixers and vector lanes. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

using assay::any;
using assay::assume;
using assay::check;

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I16 = std::int16_t;
using I32 = std::int32_t;
using I64 = std::int64_t;
using I16x4 = I16 __attribute__((vector_size(8)));
using I32x4 = I32 __attribute__((vector_size(16)));
using U32x4 = U32 __attribute__((vector_size(16)));

static U64 spread_bits(U64 half) {
    half = (half | half << 16) & 0x0000'ffff'0000'ffff;
    half = (half | half << 8) & 0x00ff'00ff'00ff'00ff;
    half = (half | half << 4) & 0x0f0f'0f0f'0f0f'0f0f;
    half = (half | half << 2) & 0x3333'3333'3333'3333;
    return (half | half << 1) & 0x5555'5555'5555'5555;
}

static U64 morton_code(U32 x, U32 y) { return spread_bits(x) | spread_bits(y) << 1; }

// Filling the other coordinate's bits with ones lets a carry pass over them.
// expect: morton_code_moves_without_decoding proved
ASSAY_PROOF(morton_code_moves_without_decoding) {
    const auto [x, y, step] = any<std::array<U32, 3>>();
    constexpr U64 y_bits = 0xaaaa'aaaa'aaaa'aaaa;
    const U64 code = morton_code(x, y);
    const U64 moved = (((code | y_bits) + spread_bits(step)) & ~y_bits) | (code & y_bits);
    check(moved == morton_code(x + step, y));
}

// The bit to flip is named by the trailing zeros of the next count, which wraps.
// witness: count = 0xffffffff
// expect: gray_counter_flips_a_bit_past_the_word failed
ASSAY_PROOF(gray_counter_flips_a_bit_past_the_word) {
    const auto count = any<U32>();
    const U32 next = count + 1;
    const U32 flipped = (count ^ count >> 1) ^ (U32{1} << std::countr_zero(next));
    check(flipped == (next ^ next >> 1));
}

// expect: zigzag_varint_reads_back proved
ASSAY_PROOF(zigzag_varint_reads_back) {
    const auto value = any<I64>();
    std::array<U8, 10> bytes{};
    unsigned written = 0;
    U64 rest = (U64(value) << 1) ^ U64(value >> 63);
    for (; rest >= 0x80; rest >>= 7) bytes[written++] = U8(rest | 0x80);
    bytes[written++] = U8(rest);

    U64 code = 0;
    unsigned read = 0;
    do {
        code |= U64(bytes[read] & 0x7f) << (7 * read);
    } while (bytes[read++] & 0x80);
    check(read == written);
    check(I64((code >> 1) ^ -(code & 1)) == value);
}

// 9/64 is a little under 1/7, and the offset makes up for it everywhere but at the full width.
// witness: value = 0x8000000000000000
// expect: varint_length_estimate_falls_short failed
ASSAY_PROOF(varint_length_estimate_falls_short) {
    const auto value = any<U64>();
    const int estimate = ((64 - std::countl_zero(value | 1)) * 9 + 63) / 64;
    int length = 1;
    for (U64 rest = value >> 7; rest != 0; rest >>= 7) ++length;
    check(estimate == length);
}

static constexpr U32 crc_shift(U32 crc, int bits) {
    for (int i = 0; i < bits; ++i) crc = (crc >> 1) ^ (0xedb8'8320 & -(crc & 1));
    return crc;
}

// expect: crc_table_matches_the_bitwise_steps proved
ASSAY_PROOF(crc_table_matches_the_bitwise_steps) {
    static constexpr auto table = [] {
        std::array<U32, 256> entries{};
        for (U32 i = 0; i < entries.size(); ++i) entries[i] = crc_shift(i, 8);
        return entries;
    }();
    const auto crc = any<U32>();
    const auto first = any<U8>();
    const auto second = any<U8>();
    U32 by_table = crc;
    for (const U8 byte : {first, second}) by_table = table[(by_table ^ byte) & 0xff] ^ (by_table >> 8);
    check(by_table == crc_shift(crc ^ first ^ (U32{second} << 8), 16));
}

// Folding the carries once can itself carry.
// witness: words = {0xffff, 0x8000, 0x7fff, 1}
// expect: ones_complement_sum_is_folded_once failed
ASSAY_PROOF(ones_complement_sum_is_folded_once) {
    U32 deferred = 0;
    U32 stepwise = 0;
    for (const U16 word : any<std::array<U16, 4>>()) {
        deferred += word;
        stepwise += word;
        if (stepwise > 0xffff) stepwise -= 0xffff;
    }
    check(U16(deferred + (deferred >> 16)) == stepwise);
}

static U64 mix(U64 key) {
    key = (key ^ key >> 33) * 0xff51'afd7'ed55'8ccd;
    key = (key ^ key >> 33) * 0xc4ce'b9fe'1a85'ec53;
    return key ^ key >> 33;
}

// expect: hash_mixer_is_undone_by_its_inverse proved
ASSAY_PROOF(hash_mixer_is_undone_by_its_inverse) {
    const auto key = any<U64>();
    U64 hash = mix(key);
    hash = (hash ^ hash >> 33) * 0x9cb4'b2f8'1293'37db;
    hash = (hash ^ hash >> 33) * 0x4f74'430c'22a5'4005;
    check((hash ^ hash >> 33) == key);
}

// A bijection reaches every value, the table's mark for a deleted slot among them.
// witness: key = 0x89a5850e63c5f8aa
// expect: mixed_key_can_look_like_a_tombstone failed
ASSAY_PROOF(mixed_key_can_look_like_a_tombstone) {
    constexpr U64 empty = 0;
    constexpr U64 tombstone = ~U64{0};
    const auto key = any<U64>();
    assume(key != empty && key != tombstone);
    const U64 stored = mix(key);
    check(stored != empty && stored != tombstone);
}

// expect: shuffles_make_a_prefix_sum proved
ASSAY_PROOF(shuffles_make_a_prefix_sum) {
    const auto values = any<std::array<U32, 4>>();
    const U32x4 zero{};
    auto sums = std::bit_cast<U32x4>(values);
    sums += __builtin_shufflevector(zero, sums, 0, 4, 5, 6);
    sums += __builtin_shufflevector(zero, sums, 0, 1, 4, 5);
    U32 running = 0;
    for (unsigned lane = 0; lane < 4; ++lane) {
        running += values[lane];
        check(sums[lane] == running);
    }
}

// Minus one squared is the only product that does not fit 15 fractional bits.
// witness: samples = {5, 6, -32768, 8}, gains = {1, 2, -32768, 4}
// expect: rounded_lane_product_does_not_saturate failed
ASSAY_PROOF(rounded_lane_product_does_not_saturate) {
    const auto samples = any<std::array<I16, 4>>();
    const auto gains = any<std::array<I16, 4>>();
    const I32x4 products = __builtin_convertvector(std::bit_cast<I16x4>(samples), I32x4) *
                           __builtin_convertvector(std::bit_cast<I16x4>(gains), I32x4);
    const I16x4 scaled = __builtin_convertvector((products + 0x4000) >> 15, I16x4);
    for (unsigned lane = 0; lane < 4; ++lane) {
        check(scaled[lane] == std::clamp((samples[lane] * gains[lane] + 0x4000) >> 15, -32768, 32767));
    }
}
