// Word-level terms: a DAG of operations on bit-vectors. A condition is a term one bit wide.
#pragma once

#include "support/hash.hpp"
#include "support/interval.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace assay {

// Each means what it does in SMT-LIB, division by zero and long shifts included.
enum class Op : std::uint8_t {
    constant,
    variable,
    add,
    sub,
    mul,
    udiv,
    urem,
    bit_and,
    bit_or,
    bit_xor,
    bit_not,
    shl,
    lshr,
    ashr,
    concat, // high part first
    extract,
    zext,
    sext,
    ite,
    eq,
    ult,
    slt,
};

struct Node;
using Term = const Node*;

// What holds of a term under every input.
struct Bounds {
    Interval as_unsigned;
    Interval as_signed;
    unsigned trailing_zeros = 0;
};

struct Node {
    Op op = Op::constant;
    std::uint8_t arity = 0;
    // A variable that the program reads as signed. Only a hint.
    bool prefers_signed = false;
    // The term is, or is computed from, an object's address.
    bool has_address = false;
    // It is computed by a multiplication or a division.
    bool has_product = false;
    // It is a concatenation, or a choice among those and constants, as a struct in a register is.
    bool is_packed = false;
    // The number of leaves if this is a small tree of if-then-else over constants, else zero.
    std::uint16_t choices = 0;
    unsigned width = 0;
    // Counts up from zero, so operands have smaller ids.
    unsigned id = 0;
    unsigned depth = 0;
    // For `extract`, the lowest bit taken. For a `zext` that adds no bits, its label.
    unsigned low_bit = 0;
    std::array<Term, 3> operand{};
    Bounds bounds;

    std::span<const Term> operands() const { return {operand.data(), arity}; }
    bool is_constant() const { return op == Op::constant; }
    const Integer& value() const { return bounds.as_unsigned.low; }
    const Integer& signed_value() const { return bounds.as_signed.low; }
    bool is_zero() const { return is_constant() && value().is_zero(); }
    bool is_all_ones() const { return is_constant() && signed_value() == -1; }
    bool is_true() const { return is_all_ones(); }
    bool is_false() const { return is_zero(); }
};

struct TermHash {
    std::size_t operator()(Term term) const { return mix_hash(reinterpret_cast<std::uintptr_t>(term), 0); }
};

// Flat tables, for the busiest uses. An insertion moves the entries.
using TermSet = tsl::robin_set<Term, TermHash>;
template <class Value>
using TermMap = tsl::robin_map<Term, Value, TermHash>;

// Zero for a term without one.
inline unsigned label_of(Term term) { return term->op == Op::zext ? term->low_bit : 0; }

// Unsigned values of variables. One that is not listed is zero or, if an address, far from every other.
using Model = std::unordered_map<Term, Integer>;

// Every term under the roots, once each, operands first.
std::vector<Term> cone_of(std::span<const Term> roots);

// The variables among those.
std::vector<Term> variables_of(std::span<const Term> roots);
// For a list that is in the order of those two.
bool is_in(std::span<const Term> terms, Term term);

// A condition without its negation, and whether it had none.
inline std::pair<Term, bool> split_sign(Term condition) {
    return condition->op == Op::bit_not ? std::pair{condition->operand[0], false} : std::pair{condition, true};
}

// Whether the condition is built from other conditions.
inline bool is_connective(Term condition) {
    const Op op = split_sign(condition).first->op;
    return op == Op::bit_and || op == Op::bit_xor || op == Op::ite;
}

// For `x == k`, the term x; else null.
inline Term tested_value(Term condition) {
    return condition->op == Op::eq && condition->operand[1]->is_constant() ? condition->operand[0] : nullptr;
}

// Appends the conditions whose conjunction is `condition`.
void append_conjuncts(Term condition, std::vector<Term>& conjuncts);

} // namespace assay
