// Unions, bit-fields, symbolic sizes, builtins, vectors and floating point.
#include <assay/assay.hpp>

#include <cstdint>
#include <cstring>

#include <pthread.h>

using assay::any;
using assay::assume;
using assay::check;

union Word {
    std::uint32_t whole;
    std::uint8_t bytes[4];
};

// expect: union_members_share_bytes proved
ASSAY_PROOF(union_members_share_bytes) {
    Word word{any<std::uint32_t>()};
    const unsigned index = any<unsigned>() % 4;
    check(word.bytes[index] == std::uint8_t(word.whole >> 8 * index));
}

// expect: write_to_one_union_member_changes_the_other failed
ASSAY_PROOF(write_to_one_union_member_changes_the_other) {
    Word word{0};
    word.bytes[any<unsigned>() % 4] = 1;
    check(word.whole != 1U << 24);
}

struct Fields {
    int small : 3;
    unsigned middle : 9;
    std::uint64_t large : 40;
};

// expect: bit_fields_truncate_and_keep_their_neighbours proved
ASSAY_PROOF(bit_fields_truncate_and_keep_their_neighbours) {
    auto fields = any<Fields>();
    const Fields before = fields;
    const auto value = any<unsigned>();
    fields.middle = value;
    check(fields.middle == value % 512 && fields.small == before.small && fields.large == before.large);
}

// expect: signed_bit_field_turns_negative failed
ASSAY_PROOF(signed_bit_field_turns_negative) {
    Fields fields{};
    fields.small = any<std::uint8_t>() % 5;
    check(fields.small >= 0);
}

std::size_t any_below(std::size_t limit) {
    const auto value = any<std::size_t>();
    assume(value < limit);
    return value;
}

// expect: symbolic_array_holds_what_was_written proved
ASSAY_PROOF(symbolic_array_holds_what_was_written) {
    const std::size_t size = any_below(1'000'000);
    int* values = new int[size]();
    const std::size_t written = any_below(size);
    const std::size_t read = any_below(size);
    values[written] = 7;
    check(values[read] == (read == written ? 7 : 0));
    delete[] values;
}

// expect: symbolic_array_has_an_end failed
ASSAY_PROOF(symbolic_array_has_an_end) {
    const std::size_t size = any_below(1'000'000);
    (new int[size])[any_below(size + 1)] = 7;
}

// expect: symbolic_array_size_overflows failed
ASSAY_PROOF(symbolic_array_size_overflows) { delete[] new int[any_below(2) << 62]; }

int alive = 0;

struct Counted {
    Counted() { ++alive; }
    ~Counted() { --alive; }
};

// expect: symbolic_array_constructs_and_destroys proved
ASSAY_PROOF(symbolic_array_constructs_and_destroys) {
    const std::size_t size = any_below(5);
    const Counted* objects = new Counted[size];
    check(alive == int(size));
    delete[] objects;
    check(alive == 0);
}

bool copy_reaches(std::size_t length, std::size_t index) {
    char source[300];
    char target[300]{};
    std::memset(source, 1, sizeof source);
    std::memcpy(target, source, length);
    return target[index] == 1;
}

// expect: symbolic_copy_stops_at_its_length proved
ASSAY_PROOF(symbolic_copy_stops_at_its_length) {
    const std::size_t length = any_below(301);
    const std::size_t index = any_below(300);
    check(copy_reaches(length, index) == (index < length));
}

// expect: overflow_builtins_are_exact proved
ASSAY_PROOF(overflow_builtins_are_exact) {
    const int a = any<int>();
    const auto b = any<unsigned>();
    const long exact = long{a} + b;
    short sum = 0;
    const bool overflows = __builtin_add_overflow(a, b, &sum);
    check(overflows == (exact != short(exact)) && sum == short(exact));
}

// expect: overflow_builtin_reports failed
ASSAY_PROOF(overflow_builtin_reports) {
    long product = 0;
    check(!__builtin_mul_overflow(any<long>(), 3L, &product));
}

// expect: bit_builtins_agree proved
ASSAY_PROOF(bit_builtins_agree) {
    const unsigned place = any<unsigned>() % 32;
    const unsigned bit = 1U << place;
    check(__builtin_ctz(bit) == int(place) && __builtin_clz(bit) == int(31 - place) && __builtin_popcount(bit) == 1);
    check(__builtin_rotateleft32(1, place + 32) == bit && __builtin_bswap32(bit) == 1U << (place ^ 24));
}

using Lanes = std::uint32_t __attribute__((vector_size(16)));
using Halves = std::uint64_t __attribute__((vector_size(16)));

// expect: vectors_work_lane_by_lane proved
ASSAY_PROOF(vectors_work_lane_by_lane) {
    const auto x = any<std::uint32_t>();
    const Lanes lanes = Lanes{x, 1, 2, 3} + 1;
    const Lanes reversed = __builtin_shufflevector(lanes, lanes, 3, 2, 1, 0);
    check(reversed[3] == x + 1 && (lanes > reversed)[2] == -1);
    check(Halves(lanes)[1] == (std::uint64_t{4} << 32 | 3));
}

// expect: vector_lane_is_out_of_bounds failed
ASSAY_PROOF(vector_lane_is_out_of_bounds) {
    const Lanes lanes{};
    check(lanes[any_below(5)] == 0);
}

// expect: wide_bit_int_does_not_wrap proved
ASSAY_PROOF(wide_bit_int_does_not_wrap) {
    using Wide = unsigned _BitInt(256);
    const auto x = any<__uint128_t>();
    check(Wide{x} * 10'000 / 10'000 == x);
}

// expect: odd_bit_int_wraps_at_its_width failed
ASSAY_PROOF(odd_bit_int_wraps_at_its_width) {
    using Odd = unsigned _BitInt(67);
    const auto x = any<Odd>();
    check(x + Odd{1} > x);
}

double sum(double a, double b) { return a + b; }

// expect: concrete_floats_are_computed proved
ASSAY_PROOF(concrete_floats_are_computed) {
    check(sum(0.5, 0.25) == 0.75 && long(sum(1e15, 0.5) * 2) == 2'000'000'000'000'001);
}

// expect: concrete_floats_round failed
ASSAY_PROOF(concrete_floats_round) { check(sum(0.1, 0.2) == 0.3); }

// expect: symbolic_floats_are_refused unsupported
ASSAY_PROOF(symbolic_floats_are_refused) {
    const auto x = any<double>();
    check(x == x);
}

// expect: threads_are_refused unsupported
ASSAY_PROOF(threads_are_refused) {
    pthread_t thread{};
    pthread_create(&thread, nullptr, [](void*) -> void* { return nullptr; }, nullptr);
}

template <class T>
T same(T value) {
    return value;
}

// expect: odd_bit_int_is_returned proved
ASSAY_PROOF(odd_bit_int_is_returned) {
    const auto x = any<_BitInt(100)>();
    check(same(x) == x);
}

// expect: first_set_bit_of_zero_is_defined proved
ASSAY_PROOF(first_set_bit_of_zero_is_defined) {
    const int x = any<int>();
    check((__builtin_ffs(x) == 0) == (x == 0));
}

// expect: different_literals_have_different_addresses proved
ASSAY_PROOF(different_literals_have_different_addresses) {
    const char* const good = "good";
    const bool is_good = any<bool>();
    check(((is_good ? good : "bad") == good) == is_good);
}

// expect: sign_of_a_made_nan_is_not_guessed not-proved
ASSAY_PROOF(sign_of_a_made_nan_is_not_guessed) { check(!__builtin_signbit(same(0.0) / same(0.0))); }

struct WithoutAddress {
    int value;
    void operator&() const = delete;
};

// expect: type_without_an_address_is_made failed
ASSAY_PROOF(type_without_an_address_is_made) { check(any<WithoutAddress>().value != 3); }
