// Generated programs that the checker once got wrong or could not decide, shrunk by tests/checker/fuzz.
#include "../fuzz/target/integers.hpp"

#include <assay/assay.hpp>

#include <cstring>

// NOLINTBEGIN(bugprone-*,misc-redundant-expression): odd code is the point.

// expect: pointer_past_a_member_array failed
ASSAY_PROOF(pointer_past_a_member_array) {
    struct {
        I32 elements[2];
        I32 next;
    } record{};
    I32* pointer = record.elements;
    pointer[assay::any<U32>() % 3] = 1;
}

// expect: memcpy_onto_itself failed
ASSAY_PROOF(memcpy_onto_itself) {
    I32 words[2] = {};
    std::memcpy(words, words + assay::any<bool>(), sizeof(I32));
}

struct S0 {
    I128 m1;
    I8 m2;
    I64 m3;
};

// expect: short_countdown_inside_a_loop proved
ASSAY_PROOF(short_countdown_inside_a_loop) {
    const I128 x4 = assay::any<signed _BitInt(5)>();
    const U8 x5 = assay::any<unsigned _BitInt(2)>();
    S0 a8 = {((I128)x5), I8(117), I64(7)};
    a8.m3 ^= ((U128)((x4 == 0 ? 1 : a8.m1 % x4) & (a8.m3 | a8.m1)));
    for (U32 i9 = (a8.m3 & a8.m3); i9 != 0; i9 /= 4096) {
        for (U32 i11 = ((U32)a8.m3 % 3); i11 > 0; --i11) {
        }
    }
}

// expect: repeated_moves_between_symbolic_offsets proved
ASSAY_PROOF(repeated_moves_between_symbolic_offsets) {
    const I128 x7 = assay::any<I128>();
    assay::assume(x7 >= I128(-3) && x7 <= I128(4));
    const U128 x8 = assay::any<U128>();
    assay::assume(x8 >= U128(-10) && x8 <= U128(-3));
    I64 v9 = ((U64)x8 * U64(0x59de1fc59387079a)) + I64(0);
    U64 a10[3] = {U64(0xfffffffffffffffd), ((U64)(x8 << ((U32)v9 % 128))), U64(0xfffffffffffffffe)};
    U64* p11 = (+a10);
    U64* p13 = ((x8 % 4 != 0) ? (p11 + ((I32)(v9 & 1))) : (p11 + 1));
    for (I32 i15 = ((U32)(~((U64)v9)) % 6); i15 > 0; --i15) {
        for (I32 i16 = 0; i16 < 3 && (i15 % 3 != 0); ++i16) {
            std::memmove(p13, (p11 + ((I32)(i15 & 1))), 8);
        }
    }
    p11[((U32)v9 % 2)] -= (*p13);
}

// The integer engine, on its own, could not decide the rest.

// expect: average_with_a_bitwise_carry proved
ASSAY_PROOF(average_with_a_bitwise_carry) {
    const I64 x10 = assay::any<signed _BitInt(6)>();
    const I8 x11 = assay::any<signed _BitInt(4)>();
    const U32 n = (U32(x10) - 4294967264U) * 1 + (U32(x11) - 4294967288U) * 64;
    assay::assume((n < 1 || n > 348) && (n < 411 || n > 478) && (n < 576 || n > 608) && (n < 671 || n > 998));
    I128 v19 = (x11 * x11);
    I128 v20 = (((I128)x10) - x11);
    assay::check(I128(v19 + v20) / 2 == v19 / 2 + v20 / 2 + (v19 & v20 & 1));
}

// expect: quotients_of_wrapped_products proved
ASSAY_PROOF(quotients_of_wrapped_products) {
    const I64 x12 = assay::any<I64>();
    assay::assume(x12 >= I64(0x4000000000000001) && x12 <= I64(0x4000000000000004));
    const I128 x13 = assay::any<I128>();
    assay::assume(x13 >= I128(0x3aae794) && x13 <= I128(0x3aae7a3));
    const U64 x14 = assay::any<unsigned _BitInt(2)>();
    U16 v15 = ((U32)x12 << 1) + U16(64371);
    I32 v16 = ((U32)x13 << 27) + 1048575;
    I128 v17 = ((U128)x14 << 96) + I128(6);
    U16 a18[4] = {U16(34), U16(1000), ((U16)v17), U16(4)};
    I128 v19 = ((((U128)v17) * v15) / U128(3));
    v19 = ((((I64)v15) * v15) == 0 ? 1 : (((U64)x12) + I64(10)) / (((I64)v15) * v15));
    v16 += ((U32)((x14 % 4 == 0) ? a18[((U32)v19 % 4)] : a18[((U32)v15 % 4)]));
    I128 v20 = (v19 == 0 ? 1 : v16 / v19);
    U32 result23 = ((U32)v20) + ((U32)a18[((I32)(v17 & 3))]) * 5 + ((U32)v16) * 3;
    assay::check(result23 >= U32(0x300027) && result23 <= U32(0xf8330017));
}

// expect: move_of_bytes_at_symbolic_offsets proved
ASSAY_PROOF(move_of_bytes_at_symbolic_offsets) {
    const I8 x17 = assay::any<signed _BitInt(4)>();
    const I16 x18 = assay::any<I16>();
    assay::assume(x18 >= I16(-32768) && x18 <= I16(-32765));
    const I16 x19 = assay::any<signed _BitInt(2)>();
    const U128 x20 = assay::any<U128>();
    assay::assume(x20 >= U128(0) && x20 <= U128(3));
    I16 v21 = ((U32)x17 * U32(14)) + I16(-14643);
    U128 v22 = ((U128)x19 * U128(U128(0x400) << 64 | 0x2)) + U128(5);
    I64 v23 = ((U64)x20 * U64(0x100000)) + I64(100);
    U128 a24[6] = {((U128)v23), v22, ((U128)v23), U128(0), U128(-4), ((U128)x19)};
    I16 v25 = (((U64)v23) + I64(1000));
    std::memmove(((+a24) + ((U32)v22 % 3)), ((+a24) + ((U32)v21 % 6)), 7);
    U128 a27[5] = {(U128(-4) + v22), U128(-3), U128(0x3b9aca07), v22, ((U128)v25)};
    U32 result30 = ((U32)v22) + ((U32)a24[1]) * 7 + ((U32)a27[((U32)x18 % 5)]) * 5 + ((U32)a27[((U32)v21 % 5)]) * 3;
    assay::check(result30 >= U32(0) && result30 <= U32(0xfffffffd));
}

// expect: wrapped_sum_through_a_conditional_pointer proved
ASSAY_PROOF(wrapped_sum_through_a_conditional_pointer) {
    const U8 x0 = assay::any<unsigned _BitInt(3)>();
    const U16 x1 = assay::any<U16>();
    assay::assume(x1 >= U16(51716) && x1 <= U16(51723));
    const I16 x2 = assay::any<I16>();
    assay::assume(x2 >= I16(8190) && x2 <= I16(8197));
    I16 v3 = ((U32)x0 * U32(0x48c3e1e)) + I16(0);
    I16 v4 = ((U32)x1 * U32(11)) + I16(32766);
    I16 a5[4];
    a5[0] = v4;
    a5[1] = I16(32767);
    a5[2] = v3;
    if ((x1 % 3 != 0) || (x1 >= v3)) a5[3] = I16(10000);
    I16* p6 = ((v4 > I16(126)) ? ((+a5) + ((U32)v4 % 4)) : ((v4 % 3 != 0) ? (&v4) : (&v3)));
    switch ((I32)((x0 + 0) == 0 ? 1 : v3 / (x0 + 0)) % 4) {
    case 2: {
        p6 = ((v3 > v3) ? p6 : (&v3));
    } break;
    }
    (*p6) = (((U32)(v3 + v3)) - (v3 + x1));
    I16* p10 = p6;
    if (p10 != (p6 + ((U32)v3 % 2))) {
    } else {
        switch ((I32)(v3 + I16(2046)) % 4) {
        case 2: {
            v4 = (x2 << 12);
        } break;
        }
    }
    U32 result19 = ((U32)v4) + ((U32)(*p6)) * 9 + ((U32)a5[((I32)(v4 & 3))]) * 7 + ((U32)(*p6)) * 5 + ((U32)(*p6)) * 3;
    assay::check(result19 >= U32(0x438da) && result19 <= U32(0xfffeb63a));
}

// NOLINTEND(bugprone-*,misc-redundant-expression)

// Only a byte may be copied while it is uninitialised, not a wider word that is cut down to one.
// expect: uninitialised_word_is_narrowed_to_a_byte failed
ASSAY_PROOF(uninitialised_word_is_narrowed_to_a_byte) {
    unsigned long words[2];
    words[0] = 1;
    [[maybe_unused]] const auto low = static_cast<unsigned char>(words[assay::any<bool>() ? 1 : 0]);
}
