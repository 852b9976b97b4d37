// The C library's source, and the arbitrary arguments that its harnesses start from.
#pragma once

#include "kernel/c/aliquot.cpp" // NOLINT(bugprone-suspicious-include): a proof is one translation unit.

#include <assay/assay.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace aliquot::proofs {

// The calls of one width, by their C names.
struct Narrow {
    using Word = std::int64_t;
    using Part = std::int64_t;
    using CFee = aliquot_fee;
    using CNode = aliquot_node;
    static constexpr auto split = aliquot_split;
    static constexpr auto split_running = aliquot_split_running;
    static constexpr auto split_in_steps = aliquot_split_in_steps;
    static constexpr auto refund = aliquot_refund;
    static constexpr auto fee_on = aliquot_fee_on;
    static constexpr auto tree_from_nodes = aliquot_tree_from_nodes;
    static constexpr auto split_tree = aliquot_split_tree;

    static Part value_of(Word word) { return word; }
};

#ifdef __SIZEOF_INT128__
struct Wide {
    using Word = aliquot_wide;
    using Part = Amount;
    using CFee = aliquot_fee_wide;
    using CNode = aliquot_node_wide;
    static constexpr auto split = aliquot_split_wide;
    static constexpr auto split_running = aliquot_split_running_wide;
    static constexpr auto split_in_steps = aliquot_split_in_steps_wide;
    static constexpr auto refund = aliquot_refund_wide;
    static constexpr auto fee_on = aliquot_fee_on_wide;
    static constexpr auto tree_from_nodes = aliquot_tree_from_nodes_wide;
    static constexpr auto split_tree = aliquot_split_tree_wide;

    // proof_c_two_words_make_the_amount shows that this is what the header says.
    static Part value_of(Word word) { return std::bit_cast<Part>(word); }
};
#endif

template <class Width, std::size_t Count>
std::array<typename Width::Part, Count> values_of(const std::array<typename Width::Word, Count>& words) {
    std::array<typename Width::Part, Count> values{};
    for (std::size_t index = 0; index < Count; ++index) {
        values[index] = Width::value_of(words[index]);
    }
    return values;
}

template <class Width>
Fee<typename Width::Part> fee_of(const typename Width::CFee& fee) {
    return {Width::value_of(fee.fixed), fee.basis_points, Width::value_of(fee.minimum), Width::value_of(fee.cap)};
}

template <class Width, std::size_t Count>
void check_same(const std::array<typename Width::Word, Count>& words,
                const std::array<typename Width::Part, Count>& expected) {
    for (std::size_t index = 0; index < Count; ++index) {
        assay::check(Width::value_of(words[index]) == expected[index]);
    }
}

} // namespace aliquot::proofs

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses.
#ifdef __SIZEOF_INT128__
#define ALIQUOT_PROOF_AT_EACH_WIDTH(name, property)                   \
    ASSAY_PROOF(name##_64) { (property<aliquot::proofs::Narrow>)(); } \
    ASSAY_PROOF(name##_128) { (property<aliquot::proofs::Wide>)(); }
#else
#define ALIQUOT_PROOF_AT_EACH_WIDTH(name, property) \
    ASSAY_PROOF(name##_64) { (property<aliquot::proofs::Narrow>)(); }
#endif
// NOLINTEND(bugprone-macro-parentheses)
