// Simplification of terms as they are made. Arithmetic is never pushed through an extract or reassociated beyond
// its constants: the integer engine wants it as the program wrote it.
#include "term/terms.hpp"

#include <set>
#include <utility>

namespace assay {
namespace {

bool commutes(Op op) {
    return op == Op::add || op == Op::mul || op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor || op == Op::eq;
}

bool compares(Op op) { return op == Op::eq || op == Op::ult || op == Op::slt; }

bool are_complements(Term a, Term b) {
    return (a->op == Op::bit_not && a->operand[0] == b) || (b->op == Op::bit_not && b->operand[0] == a);
}

bool is_choice(Term term) { return term->choices > 1; }

bool has_constant_operand(Term term, Op op) { return term->op == op && term->operand[1]->is_constant(); }

// x + c as {x, c}; any other term as itself plus zero.
std::pair<Term, Integer> split_constant(Term term) {
    if (has_constant_operand(term, Op::add)) return {term->operand[0], term->operand[1]->value()};
    return {term, 0};
}

using ShiftedWords = std::set<std::pair<Term, unsigned>>;
constexpr int most_xor_parts = 40;

// Adds the words whose exclusive or `term >> shift` is, and removes those that are there already.
bool toggle_parts(Term term, unsigned shift, ShiftedWords& words, int& budget) {
    if (shift >= term->width) return true;
    if (--budget < 0) return false;
    const auto [a, b, unused] = term->operand;
    if (term->op == Op::bit_xor) return toggle_parts(a, shift, words, budget) && toggle_parts(b, shift, words, budget);
    if (has_constant_operand(term, Op::lshr) && b->value() < term->width)
        return toggle_parts(a, shift + unsigned(b->value().low_word()), words, budget);
    if (words.erase({term, shift}) == 0) words.emplace(term, shift);
    return true;
}

bool is_never_negative(Term term) { return term->bounds.as_signed.low.sign() >= 0; }

} // namespace

Term Terms::binary(Op op, Term a, Term b) {
    const unsigned width = compares(op) ? 1 : op == Op::concat ? a->width + b->width : a->width;
    if (!a->is_constant() || !b->is_constant()) {
        // order_operands: a constant goes right, else the older term goes left.
        if (commutes(op) && (a->is_constant() || (!b->is_constant() && a->id > b->id))) std::swap(a, b);
        // lift_choice: (c ? j : k) op m becomes c ? j op m : k op m, for constants j, k and m.
        if (is_choice(a) && b->is_constant()) {
            return ite(a->operand[0], binary(op, a->operand[1], b), binary(op, a->operand[2], b));
        }
        if (a->is_constant() && is_choice(b)) {
            return ite(b->operand[0], binary(op, a, b->operand[1]), binary(op, a, b->operand[2]));
        }
        if (const Term simpler = rewrite(op, a, b)) return simpler;
    }
    return make(op, width, {a, b});
}

Term Terms::rewrite(Op op, Term a, Term b) {
    switch (op) {
    case Op::add: return rewrite_add(a, b);
    case Op::sub: return rewrite_sub(a, b);
    case Op::bit_and: return rewrite_and(a, b);
    case Op::bit_or: return rewrite_or(a, b);
    case Op::bit_xor: return rewrite_xor(a, b);
    case Op::shl:
    case Op::lshr:
    case Op::ashr: return rewrite_shift(op, a, b);
    case Op::concat: return rewrite_concat(a, b);
    case Op::eq: return rewrite_eq(a, b);
    case Op::ult:
    case Op::slt: return rewrite_less(op, a, b);
    default: return rewrite_product(op, a, b);
    }
}

Term Terms::rewrite_add(Term a, Term b) {
    // add_bits: on one bit, a sum is an exclusive or.
    if (a->width == 1) return bit_xor(a, b);
    // add_zero: x + 0 becomes x.
    if (b->is_zero()) return a;
    // add_constants: (x + j) + k becomes x + (j + k).
    if (b->is_constant() && has_constant_operand(a, Op::add)) return add(a->operand[0], add(a->operand[1], b));
    // add_back: y + (x - y) becomes x.
    if (b->op == Op::sub && b->operand[1] == a) return b->operand[0];
    return nullptr;
}

Term Terms::rewrite_sub(Term a, Term b) {
    if (a->width == 1) return bit_xor(a, b);
    // sub_constant: x - k becomes x + -k.
    if (b->is_constant()) return add(a, -b->value());
    // sub_same_base: (x + j) - (x + k) becomes j - k.
    const auto [left, left_offset] = split_constant(a);
    const auto [right, right_offset] = split_constant(b);
    if (left == right) return constant(a->width, left_offset - right_offset);
    // sub_offsets: (x + y + j) - x becomes y + j.
    if (left != a && left->op == Op::add && (left->operand[0] == b || left->operand[1] == b))
        return add(sub(left, b), left_offset);
    // sub_addend: (x + y) - x becomes y.
    if (a->op == Op::add && a->operand[0] == b) return a->operand[1];
    if (a->op == Op::add && a->operand[1] == b) return a->operand[0];
    // sub_difference: x - (x - y) becomes y.
    if (b->op == Op::sub && b->operand[0] == a) return b->operand[1];
    return nullptr;
}

Term Terms::rewrite_product(Op op, Term a, Term b) {
    // mul_bits: on one bit, a product is a conjunction.
    if (op == Op::mul && a->width == 1) return bit_and(a, b);
    // divide_bits: on one bit, x / y is x | ~y and x % y is x & ~y.
    if (a->width == 1) return op == Op::udiv ? bit_or(a, bit_not(b)) : bit_and(a, bit_not(b));
    // urem_small: x % y becomes x when x < y.
    if (op == Op::urem && a->bounds.as_unsigned.high < b->bounds.as_unsigned.low) return a;
    // mul_constants: (x * j) * k becomes x * (j * k).
    if (op == Op::mul && b->is_constant() && has_constant_operand(a, op))
        return mul(a->operand[0], mul(a->operand[1], b));
    if (!b->is_constant() || !b->value().is_power_of_two()) return nullptr;
    // by_power_of_two: *, / and % by 2^k become a shift or a mask.
    if (op == Op::urem) return bit_and(a, add(b, -1));
    return binary(op == Op::mul ? Op::shl : Op::lshr, a, constant(a->width, b->value().trailing_zeros()));
}

Term Terms::rewrite_and(Term a, Term b) {
    // and_self: x & x becomes x. and_complement: x & ~x becomes 0.
    if (a == b) return a;
    if (are_complements(a, b)) return constant(a->width, 0);
    if (b->op == Op::bit_and) {
        // and_again: x & (x & y) becomes x & y.
        if (b->operand[0] == a || b->operand[1] == a) return b;
        if (are_complements(b->operand[0], a) || are_complements(b->operand[1], a)) return constant(a->width, 0);
    }
    if (b->op == Op::bit_not && b->operand[0]->op == Op::bit_and) {
        // and_absorbed: x & ~(x & y) becomes x & ~y, as a short-circuit || leaves it.
        const auto [left, right, unused] = b->operand[0]->operand;
        if (left == a || right == a) return bit_and(a, bit_not(left == a ? right : left));
    }
    if (!b->is_constant()) return nullptr;
    // and_masks: (x & j) & k becomes x & (j & k).
    if (has_constant_operand(a, Op::bit_and)) return bit_and(a->operand[0], bit_and(a->operand[1], b));
    // and_known_bits: a mask keeps all or none of the bits that x can have.
    const unsigned zeros = a->bounds.trailing_zeros;
    const Integer possible = Integer::all_ones(a->bounds.as_unsigned.high.bit_length()) >> zeros << zeros;
    const Integer kept = possible & b->value();
    if (kept == possible) return a;
    return kept.is_zero() ? constant(a->width, 0) : nullptr;
}

Term Terms::rewrite_or(Term a, Term b) {
    // or_conditions: conditions use only `and` and `not`, so that complements are easy to see.
    if (a->width == 1) return bit_not(bit_and(bit_not(a), bit_not(b)));
    // or_neutral: x | x and x | 0 become x.
    return a == b || b->is_zero() ? a : nullptr;
}

Term Terms::rewrite_xor(Term a, Term b) {
    // xor_self: x ^ x becomes 0. xor_zero: x ^ 0 becomes x. xor_ones: x ^ ~0 becomes ~x.
    if (a == b) return constant(a->width, 0);
    if (b->is_zero()) return a;
    if (b->is_all_ones()) return bit_not(a);
    // xor_not: ~x ^ y becomes ~(x ^ y).
    if (a->op == Op::bit_not) return bit_not(bit_xor(a->operand[0], b));
    if (b->op == Op::bit_not) return bit_not(bit_xor(a, b->operand[0]));
    // xor_cancel: an exclusive or of shifted words, in which all but x itself come in pairs, becomes x.
    ShiftedWords words;
    int budget = most_xor_parts;
    if (a->width > 1 && toggle_parts(a, 0, words, budget) && toggle_parts(b, 0, words, budget) && words.size() == 1 &&
        words.begin()->second == 0) {
        return words.begin()->first;
    }
    return nullptr;
}

Term Terms::rewrite_shift(Op op, Term a, Term b) {
    const unsigned width = a->width;
    // shift_zero: x >> 0 becomes x.
    if (b->is_zero()) return a;
    // shift_bit: a single bit is shifted out or, arithmetically, stays.
    if (width == 1) return op == Op::ashr ? a : bit_and(a, bit_not(b));
    // ashr_unsigned: without a sign, an arithmetic shift is a logical one.
    if (op == Op::ashr && is_never_negative(a)) return binary(Op::lshr, a, b);
    // sign_bit: x >> (width - 1) becomes x < 0 ? -1 : 0, or 1 : 0, so that branch-free code has cases.
    if (op != Op::shl && b->is_constant() && b->value() == width - 1) {
        return ite(is_negative(a), constant(width, op == Op::ashr ? -1 : 1), constant(width, 0));
    }
    return nullptr;
}

Term Terms::rewrite_concat(Term high, Term low) {
    const unsigned width = high->width + low->width;
    // concat_zero: 0 ++ x becomes an extension.
    if (high->is_zero()) return zext(low, width);
    // concat_slices: neighbouring slices of one word rejoin. The ABI and byte copies cut words up.
    if (high->op == Op::extract && high->low_bit >= low->width) {
        const unsigned start = high->low_bit - low->width;
        if (extract(high->operand[0], start, low->width) == low) return extract(high->operand[0], start, width);
    }
    // concat_extended_slice: the same, where the upper slice ran into an extension's zeros.
    if (high->op == Op::zext && high->operand[0]->op == Op::extract) {
        if (const Term joined = rewrite_concat(high->operand[0], low)) return zext(joined, width);
    }
    // concat_ite: (c ? a : b) ++ (c ? x : y) becomes c ? a ++ x : b ++ y, where both of those rejoin.
    if (high->op == Op::ite && low->op == Op::ite && high->operand[0] == low->operand[0]) {
        const Term then = concat(high->operand[1], low->operand[1]);
        const Term otherwise = concat(high->operand[2], low->operand[2]);
        if (then->op != Op::concat && otherwise->op != Op::concat) return ite(high->operand[0], then, otherwise);
    }
    return nullptr;
}

// narrow_comparison: extended words, or one and a constant that fits, compare as they did before.
Term Terms::narrow_comparison(Op op, Term a, Term b) {
    const Term extended = a->is_constant() ? b : a;
    if (extended->op != Op::zext && extended->op != Op::sext) return nullptr;
    if (extended->op == Op::zext && op == Op::slt) return nullptr;
    const unsigned width = extended->operand[0]->width;
    const auto narrow = [&](Term side) -> Term {
        if (side->op == extended->op) return side->operand[0]->width == width ? side->operand[0] : nullptr;
        if (!side->is_constant()) return nullptr;
        const Term cut = extract(side, 0, width);
        return resize(cut, side->width, extended->op == Op::sext) == side ? cut : nullptr;
    };
    const Term left = narrow(a);
    const Term right = narrow(b);
    return left != nullptr && right != nullptr ? binary(op, left, right) : nullptr;
}

Term Terms::rewrite_eq(Term a, Term b) {
    // eq_bits: on one bit, equality is a negated exclusive or.
    if (a->width == 1) return bit_not(bit_xor(a, b));
    // eq_same_base: x + j == x + k becomes j == k.
    const auto [left, left_offset] = split_constant(a);
    const auto [right, right_offset] = split_constant(b);
    if (left == right) return truth(left_offset == right_offset);
    if (b->is_constant()) {
        // eq_offset: x + j == k becomes x == k - j.
        if (left != a) return eq(left, b->value() - left_offset);
        // eq_single_bit: (x & 2^k) == 0 becomes the negation of that bit.
        if (b->is_zero() && has_constant_operand(a, Op::bit_and) && a->operand[1]->value().is_power_of_two()) {
            return bit_not(extract(a->operand[0], a->operand[1]->value().trailing_zeros(), 1));
        }
        // eq_misaligned: x == k is false when k has a bit among x's trailing zeros.
        if (b->bounds.trailing_zeros < a->bounds.trailing_zeros) return false_;
        // eq_ite: (c ? j : x) == k becomes c ? j == k : x == k, so that a status shows its conditions.
        if (a->op == Op::ite && (a->operand[1]->is_constant() || a->operand[2]->is_constant())) {
            return ite(a->operand[0], eq(a->operand[1], b), eq(a->operand[2], b));
        }
    }
    return narrow_comparison(Op::eq, a, b);
}

Term Terms::rewrite_less(Op op, Term a, Term b) {
    // less_self: x < x is false.
    if (a == b) return false_;
    // less_bits: on one bit, 0 < 1 unsigned and -1 < 0 signed.
    if (a->width == 1) return op == Op::ult ? bit_and(bit_not(a), b) : bit_and(a, bit_not(b));
    // slt_unsigned: without signs, a signed comparison is an unsigned one.
    if (op == Op::slt && is_never_negative(a) && is_never_negative(b)) return ult(a, b);
    if (a->is_constant()) {
        // less_constant_left: k < x becomes !(x < k + 1), so that each test has one spelling.
        const Term next = add(a, 1);
        return binary(op, a, next)->is_true() ? bit_not(binary(op, b, next)) : false_;
    }
    // ult_one: x < 1 becomes x == 0.
    if (op == Op::ult && b->is_constant() && b->value() == 1) return eq(a, 0);
    return narrow_comparison(op, a, b);
}

Term Terms::bit_not(Term a) {
    // not_not: ~~x becomes x.
    if (a->op == Op::bit_not) return a->operand[0];
    if (is_choice(a)) return ite(a->operand[0], bit_not(a->operand[1]), bit_not(a->operand[2]));
    return make(Op::bit_not, a->width, {a});
}

Term Terms::extract(Term a, unsigned low_bit, unsigned width) {
    if (width == a->width) return a;
    // extract_ite: a slice of a choice among constants or concatenations is a choice among their slices.
    if (is_choice(a) || (a->op == Op::ite && a->is_packed)) {
        Term& slice = slices_[{a, low_bit, width}];
        if (slice == nullptr)
            slice = ite(a->operand[0], extract(a->operand[1], low_bit, width), extract(a->operand[2], low_bit, width));
        return slice;
    }
    const Term inner = a->operand[0];
    const unsigned end = low_bit + width;
    // extract_extract: a slice of a slice is one slice.
    if (a->op == Op::extract) return extract(inner, a->low_bit + low_bit, width);
    if (a->op == Op::concat) {
        // extract_concat: a slice of a concatenation is made of slices of its parts.
        const Term low = a->operand[1];
        if (end <= low->width) return extract(low, low_bit, width);
        if (low_bit >= low->width) return extract(inner, low_bit - low->width, width);
        return concat(extract(inner, 0, end - low->width), extract(low, low_bit, low->width - low_bit));
    }
    if (a->op == Op::zext || a->op == Op::sext) {
        // extract_extension: a slice from the original bits needs less extension, or none.
        if (end <= inner->width) return extract(inner, low_bit, width);
        if (low_bit == 0) return resize(inner, width, a->op == Op::sext);
    }
    // extract_flag: the low bit of a word that is 0 or 1 becomes x != 0.
    if (end == 1 && a->bounds.as_unsigned.high == 1) return is_nonzero(a);
    return make(Op::extract, width, {a}, low_bit);
}

Term Terms::zext(Term a, unsigned width) {
    if (width == a->width) return a;
    // extend_condition: a condition extends to a choice of constants.
    if (a->width == 1) return ite(a, constant(width, 1), constant(width, 0));
    if (is_choice(a)) return ite(a->operand[0], zext(a->operand[1], width), zext(a->operand[2], width));
    // extend_twice: two extensions are one.
    if (a->op == Op::zext) return zext(a->operand[0], width);
    // extend_back: a truncation that lost nothing is undone.
    if (a->op == Op::extract && a->low_bit == 0 && a->operand[0]->bounds.as_unsigned.high.bit_length() <= a->width) {
        return resize(a->operand[0], width);
    }
    return make(Op::zext, width, {a});
}

Term Terms::sext(Term a, unsigned width) {
    if (width == a->width) return a;
    if (a->width == 1) return ite(a, constant(width, -1), constant(width, 0));
    // sext_unsigned: without a sign, an extension adds zeros.
    if (is_never_negative(a)) return zext(a, width);
    if (is_choice(a)) return ite(a->operand[0], sext(a->operand[1], width), sext(a->operand[2], width));
    return make(Op::sext, width, {a->op == Op::sext ? a->operand[0] : a});
}

Term Terms::ite(Term condition, Term then, Term otherwise) {
    if (condition->is_constant()) return condition->is_true() ? then : otherwise;
    // ite_not: !c ? x : y becomes c ? y : x.
    if (condition->op == Op::bit_not) return ite(condition->operand[0], otherwise, then);
    // ite_again: inside a branch, its own condition is decided.
    if (then->op == Op::ite && then->operand[0] == condition) then = then->operand[1];
    if (otherwise->op == Op::ite && otherwise->operand[0] == condition) otherwise = otherwise->operand[2];
    if (then == otherwise) return then;
    if (then->width == 1) {
        // ite_conditions: with a constant branch, a choice between conditions is an `and` or an `or`.
        if (then->is_true() || then == condition) return bit_or(condition, otherwise);
        if (then->is_false()) return bit_and(bit_not(condition), otherwise);
        if (otherwise->is_true()) return implies(condition, then);
        if (otherwise->is_false() || otherwise == condition) return bit_and(condition, then);
    }
    return make(Op::ite, then->width, {condition, then, otherwise});
}

} // namespace assay
