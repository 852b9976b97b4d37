// Many payments at once, on each instruction set.
#pragma once

#include <aliquot/batch_path.hpp>
#include <aliquot/detail/lanes.hpp>
#include <aliquot/detail/last_rule.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace aliquot::detail {

// Buffers that were checked: `parts` has a row of `length` places for each share, and does not overlap `amounts`.
struct Batch {
    std::span<const StoredShare> shares;
    const std::int64_t* amounts;
    std::int64_t* parts;
    std::size_t length;
};

// Splits the payments from `first` on, one at a time.
inline void split_portable(Batch batch, std::size_t first) noexcept {
    for (std::size_t payment = first; payment < batch.length; ++payment) {
        split_payment(batch.amounts[payment], batch.shares, batch.parts + payment, batch.length);
    }
}

// A processor foresees only so many rows by itself. The address is an integer, since it may lie past the buffer.
ALIQUOT_INLINE inline void prefetch_after(const std::int64_t* place) noexcept {
    constexpr std::uintptr_t bytes_ahead = 256;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is read through it.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(place) + bytes_ahead));
}

template <class Isa>
ALIQUOT_INLINE inline void split_vectors(Batch batch) noexcept {
    using Word = Lanes<Isa>;
    LaneShare prepared[max_recipients];
    for (std::size_t recipient = 0; recipient < batch.shares.size(); ++recipient) {
        prepared[recipient] = lane_share(batch.shares[recipient]);
    }
    const std::span<const LaneShare> shares(prepared, batch.shares.size());
    const std::size_t tail = batch.length - batch.length % Word::width;
    for (std::size_t payment = 0; payment < tail; payment += Word::width) {
        const Word amounts = Word::load(batch.amounts + payment);
        split_last<Word>(amounts, shares, [&](std::size_t recipient, const Word& parts) ALIQUOT_INLINE {
            std::int64_t* const places = batch.parts + recipient * batch.length + payment;
            prefetch_after(places);
            parts.store(places);
        });
    }
    split_portable(batch, tail);
}

#ifdef ALIQUOT_X86_VECTORS
// The multiplies are builtins because <immintrin.h> would add most of a second to every user's compile.
struct Avx2 {
    using Unsigned [[gnu::vector_size(32)]] = std::uint64_t;
    using Signed [[gnu::vector_size(32)]] = std::int64_t;
    using Operand [[gnu::vector_size(32)]] = int;

    [[gnu::target("avx2")]] static void multiply_32(Unsigned& product, const Unsigned& value,
                                                    std::uint64_t factor) noexcept {
        product = Unsigned(__builtin_ia32_pmuludq256(Operand(value), Operand(Unsigned{} + factor)));
    }
};

struct Avx512 {
    using Unsigned [[gnu::vector_size(64)]] = std::uint64_t;
    using Signed [[gnu::vector_size(64)]] = long long;
    using Operand [[gnu::vector_size(64)]] = int;

    [[gnu::target("avx512f")]] static void multiply_32(Unsigned& product, const Unsigned& value,
                                                       std::uint64_t factor) noexcept {
#ifdef __clang__
        product = Unsigned(__builtin_ia32_pmuludq512(Operand(value), Operand(Unsigned{} + factor)));
#else
        product =
            Unsigned(__builtin_ia32_pmuludq512_mask(Operand(value), Operand(Unsigned{} + factor), Signed{}, 0xff));
#endif
    }
};

[[gnu::target("avx2"), gnu::flatten]] inline void split_avx2(Batch batch) noexcept { split_vectors<Avx2>(batch); }

[[gnu::target("avx512f"), gnu::flatten]] inline void split_avx512(Batch batch) noexcept {
    split_vectors<Avx512>(batch);
}
#elif defined(ALIQUOT_NEON_VECTORS)
struct Neon {
    using Unsigned [[gnu::vector_size(16)]] = std::uint64_t;
    using Signed [[gnu::vector_size(16)]] = std::int64_t;
    using Operand [[gnu::vector_size(8)]] = std::uint32_t;

    static void multiply_32(Unsigned& product, const Unsigned& value, std::uint64_t factor) noexcept {
        const Operand left = __builtin_convertvector(value, Operand);
        const Operand right = Operand{} + static_cast<std::uint32_t>(factor);
#ifdef __clang__
        using Bytes = std::int8_t __attribute__((neon_vector_type(8)));
        constexpr int gives_two_unsigned_words = 51; // As <arm_neon.h> passes it.
        product = Unsigned(__builtin_neon_vmull_v(Bytes(left), Bytes(right), gives_two_unsigned_words));
#else
        product = __builtin_aarch64_intrinsic_vec_umult_lo_v2si_uuu(left, right);
#endif
    }
};
#endif

// The path is one that this processor has.
inline void split_on([[maybe_unused]] BatchPath path, Batch batch) noexcept {
#ifdef ALIQUOT_X86_VECTORS
    if (path == BatchPath::avx512) {
        return split_avx512(batch);
    }
    if (path == BatchPath::avx2) {
        return split_avx2(batch);
    }
#elif defined(ALIQUOT_NEON_VECTORS)
    if (path == BatchPath::neon) {
        return split_vectors<Neon>(batch);
    }
#endif
    split_portable(batch, 0);
}

} // namespace aliquot::detail
