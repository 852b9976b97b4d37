// Makes terms. Equal terms are one node, and each is simplified as it is made.
#pragma once

#include "term/term.hpp"

#include <deque>
#include <initializer_list>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

namespace assay {

class Terms {
public:
    Terms();
    Terms(const Terms&) = delete;

    // The value is taken modulo 2^width.
    Term constant(unsigned width, const Integer& value);
    Term truth(bool value) const { return value ? true_ : false_; }
    Term variable(unsigned width, bool prefers_signed = false);
    // A 64-bit variable that is a multiple of `alignment`, a power of two, and lies in `range`.
    Term address(const Interval& range, std::uint64_t alignment);

    // Any operation of two operands.
    Term binary(Op op, Term a, Term b);
    Term bit_not(Term a);
    Term extract(Term a, unsigned low_bit, unsigned width);
    Term zext(Term a, unsigned width);
    Term sext(Term a, unsigned width);
    // The same value as a node of its own, from which label_of reads the label back. Any rewrite may drop it.
    Term labelled(Term a, unsigned label) { return make(Op::zext, a->width, {a}, label); }
    Term ite(Term condition, Term then, Term otherwise);
    // The operation of `original` on other operands.
    Term rebuild(Term original, const std::array<Term, 3>& operands);

    Term add(Term a, Term b) { return binary(Op::add, a, b); }
    Term add(Term a, const std::convertible_to<Integer> auto& b) { return add(a, constant(a->width, b)); }
    Term sub(Term a, Term b) { return binary(Op::sub, a, b); }
    Term negate(Term a) { return sub(constant(a->width, 0), a); }
    Term mul(Term a, Term b) { return binary(Op::mul, a, b); }
    Term bit_and(Term a, Term b) { return binary(Op::bit_and, a, b); }
    Term bit_or(Term a, Term b) { return binary(Op::bit_or, a, b); }
    Term bit_xor(Term a, Term b) { return binary(Op::bit_xor, a, b); }
    Term concat(Term high, Term low) { return binary(Op::concat, high, low); }
    Term eq(Term a, Term b) { return binary(Op::eq, a, b); }
    // A template, or a literal 0 would be taken for a null term.
    Term eq(Term a, const std::convertible_to<Integer> auto& b) { return eq(a, constant(a->width, b)); }
    Term ult(Term a, Term b) { return binary(Op::ult, a, b); }
    Term slt(Term a, Term b) { return binary(Op::slt, a, b); }
    Term ule(Term a, Term b) { return bit_not(ult(b, a)); }
    Term sle(Term a, Term b) { return bit_not(slt(b, a)); }
    Term is_negative(Term a) { return slt(a, constant(a->width, 0)); }
    Term is_nonzero(Term a) { return bit_not(eq(a, 0)); }
    Term implies(Term a, Term b) { return bit_or(bit_not(a), b); }
    Term all(std::span<const Term> conditions);
    // Truncates or extends.
    Term resize(Term a, unsigned width, bool is_signed = false);

    // Whether the variable, shifted or not, has been masked by a constant with many runs of ones.
    bool is_sieved(Term variable) const { return sieved_.contains(variable); }
    // Whether the term is the low bits of a word whose other bits have been shifted down, as with two limbs.
    bool is_low_limb(Term term) const;
    std::size_t size() const { return nodes_.size(); }
    Term at(std::size_t id) const { return &nodes_[id]; }

private:
    struct Hash {
        std::size_t operator()(Term term) const;
    };
    struct Equal {
        bool operator()(Term a, Term b) const;
    };

    // Folds constants, and looks the node up or adds it.
    Term make(Op op, unsigned width, std::initializer_list<Term> operands, unsigned low_bit = 0);
    Term store(Node node);

    // The rewrites. Each gives null where none applies.
    Term rewrite(Op op, Term a, Term b);
    Term rewrite_add(Term a, Term b);
    Term rewrite_sub(Term a, Term b);
    Term rewrite_product(Op op, Term a, Term b);
    Term rewrite_and(Term a, Term b);
    Term rewrite_or(Term a, Term b);
    Term rewrite_xor(Term a, Term b);
    Term rewrite_shift(Op op, Term a, Term b);
    Term rewrite_concat(Term high, Term low);
    Term rewrite_eq(Term a, Term b);
    Term rewrite_less(Op op, Term a, Term b);
    Term narrow_comparison(Op op, Term a, Term b);

    std::deque<Node> nodes_;
    // With each hash beside its term, so that a probe seldom reads a node.
    tsl::robin_set<Term, Hash, Equal, std::allocator<Term>, true> unique_;
    std::unordered_set<Term> sieved_;
    std::set<std::pair<Term, Integer>> shifted_down_;
    std::map<std::tuple<Term, unsigned, unsigned>, Term> slices_;
    Term false_;
    Term true_;
};

} // namespace assay
