#include "integer/translation.hpp"

#include <algorithm>

namespace assay {
namespace {

// A mask with more runs of ones than this is left to bit-blasting.
constexpr unsigned most_mask_runs = 32;

Interval window_of(unsigned width, bool is_signed) {
    return is_signed ? Interval::of_signed(width) : Interval::of_unsigned(width);
}

// Whether `low` is below a power of two of which `high` is a multiple.
bool occupy_different_bits(const Quantity& high, const Quantity& low) {
    const Integer step = high.polynomial.content(abs(high.polynomial.constant));
    return step.is_zero() || Interval::of_unsigned(step.trailing_zeros()).contains(low.range);
}

// A choice between constants by one bit of a word, which is linear in that bit.
bool is_bit_choice(Term term) { return term->operand[0]->op == Op::extract && term->choices == 2; }

// x == 0 ? 1 : x, as code guards a divisor. It translates exactly without being decided.
bool is_zero_guard(Term term) {
    if (term->op != Op::ite) return false;
    const auto [condition, then, otherwise] = term->operand;
    return tested_value(condition) == otherwise && condition->operand[1]->is_zero() && then->is_constant() &&
           then->value() == 1;
}

} // namespace

Relaxation Translation::relax(const Polynomial& polynomial) {
    choices_.sum_gates();
    return facts_.relax(polynomial, true, deadline_);
}

bool Translation::proves_within(const Quantity& quantity, const Interval& window) {
    choices_.sum_gates();
    return facts_.proves_within(quantity, window, deadline_);
}

Quantity Translation::word(Term term) {
    if (term->is_constant()) return Quantity::number(term->signed_value());
    if (const auto found = words_.find(term); found != words_.end()) return facts_.refine(found->second);
    deadline_.enforce();
    return words_.emplace(term, facts_.refine(build(term))).first->second;
}

Quantity Translation::exact(Term term, bool is_signed) {
    if (term->is_constant()) return Quantity::number(is_signed ? term->signed_value() : term->value());
    auto& known = exact_[is_signed ? 1 : 0];
    if (const auto found = known.find(term); found != known.end()) return facts_.refine(found->second);
    Quantity value = reduce(term, is_signed);
    value.range = intersect(value.range, is_signed ? term->bounds.as_signed : term->bounds.as_unsigned);
    facts_.remember(value);
    // Later arithmetic on the word gains from the range, but would be slowed by a wrap count.
    Quantity& congruent = words_.at(term);
    if (congruent.polynomial.summands == value.polynomial.summands) congruent = value;
    return known.emplace(term, value).first->second;
}

Quantity Translation::reduce(Term term, bool is_signed) {
    const Quantity value = word(term);
    const Interval window = window_of(term->width, is_signed);
    const Integer modulus = Integer::power_of_two(term->width);
    const Interval wraps = floor_div(value.range + -window.low, modulus);
    if (wraps.is_point()) return value + -(wraps.low * modulus);
    // Code that uses a product's next limb too expects this one to wrap, and a query that fails is the dearest kind.
    const bool is_meant_to_wrap = term->has_product && terms_.is_low_limb(term);
    if (!is_meant_to_wrap && proves_within(value, window)) return {value.polynomial, intersect(value.range, window)};
    if (window_of(term->width, !is_signed).contains(value.range)) {
        // Only the sign bit stands between the two readings, so make that a condition to split on.
        const Quantity shifted = choice(terms_.is_negative(term), value + (is_signed ? -modulus : modulus), value);
        return {shifted.polynomial, intersect(shifted.range, window)};
    }
    return quotients_.low_bits(value + -window.low, term->width) + window.low;
}

Quantity Translation::build(Term term) {
    const auto [a, b, c] = term->operand;
    if (term->width == 1 && term->op != Op::variable && term->op != Op::extract) {
        return choice(term, Quantity::number(1), Quantity::number(0));
    }
    switch (term->op) {
    case Op::variable: return variable(term);
    case Op::add: return word(a) + word(b);
    case Op::sub: return word(a) - word(b);
    case Op::mul: return facts_.multiply(word(a), word(b));
    case Op::udiv:
    case Op::urem: return division(term);
    case Op::bit_and: return conjunction(a, b);
    case Op::bit_or:
    case Op::bit_xor: {
        const Quantity both = conjunction(a, b);
        if (both.polynomial == Polynomial{}) return word(a) + word(b);
        // x ^ ~0 is -1 - x. The general form says the same, but with a wider range.
        for (const auto& [x, y] : {std::pair{a, b}, {b, a}}) {
            if (word(y).polynomial != Polynomial::number(-1)) continue;
            return term->op == Op::bit_or ? Quantity::number(-1) : Quantity::number(-1) - word(x);
        }
        return word(a) + word(b) - both * (term->op == Op::bit_or ? 1 : 2);
    }
    case Op::bit_not: return Quantity::number(-1) - word(a);
    case Op::concat: return word(a) * Integer::power_of_two(b->width) + exact(b, false);
    case Op::extract:
        if (term->width == 1) return bit(a, term->low_bit);
        return quotients_.divide(word(a), Integer::power_of_two(term->low_bit));
    case Op::zext: return exact(a, false);
    case Op::sext: return exact(a, true);
    case Op::ite:
        if (const std::optional<bool> taken = truth_(a)) return word(*taken ? b : c);
        if (is_zero_guard(term)) return choices_.at_least_one(a, exact(c, false));
        if (is_bit_choice(term))
            return word(c) + bit(a->operand[0], a->low_bit) * (b->signed_value() - c->signed_value());
        return choice_of_words(term);
    default: return shift(term);
    }
}

Quantity Translation::variable(Term term) {
    const Integer step = Integer::power_of_two(term->bounds.trailing_zeros);
    const Interval& range = term->prefers_signed ? term->bounds.as_signed : term->bounds.as_unsigned;
    const std::optional<Quantity> bits = as_bits(term);
    const Quantity value = bits ? *bits : facts_.new_atom(unscale(range, step)) * step;
    variables_.emplace_back(term, value.polynomial);
    return value;
}

Quantity Translation::opaque(Term term) { return facts_.new_atom(term->bounds.as_unsigned); }

Term Translation::deciding_condition(Term term) {
    const Term second = term->operand[1];
    if (term->op == Op::ite) return is_bit_choice(term) || is_zero_guard(term) ? nullptr : term->operand[0];
    if (term->arity != 2 || second->is_constant()) return nullptr;
    if (term->op == Op::udiv || term->op == Op::urem) return terms_.eq(second, 0);
    if (term->op != Op::shl && term->op != Op::lshr && term->op != Op::ashr) return nullptr;
    const Interval count = intersect(exact(second, false).range, {0, term->width});
    if (count.low >= count.high) return nullptr;
    return terms_.ule(second, terms_.constant(term->width, (count.low + count.high) >> 1));
}

Quantity Translation::division(Term term) {
    // The facts about a quotient hold only where the divisor is not zero.
    const std::optional<bool> by_zero = truth_(terms_.eq(term->operand[1], 0));
    if (!by_zero) return opaque(term);
    if (*by_zero) return term->op == Op::udiv ? Quantity::number(-1) : word(term->operand[0]);
    Quantity divisor = exact(term->operand[1], false);
    divisor.range.low = std::max<Integer>(divisor.range.low, 1);
    facts_.remember(divisor);
    if (divisor.range.is_empty()) return opaque(term);
    // Multiples of the divisor within the dividend are seen only if they use its name.
    facts_.name(divisor);
    const Quantity dividend = exact(term->operand[0], false);
    return term->op == Op::udiv ? quotients_.divide(dividend, divisor) : quotients_.remainder(dividend, divisor);
}

Quantity Translation::shift(Term term) {
    const Interval count = exact(term->operand[1], false).range;
    if (!count.is_point() && count.low < term->width) return opaque(term);
    const Integer factor = Integer::power_of_two(unsigned(std::min<Integer>(count.low, term->width).low_word()));
    if (term->op == Op::shl) return word(term->operand[0]) * factor;
    return quotients_.divide(exact(term->operand[0], term->op == Op::ashr), factor);
}

// Each run of ones in the mask keeps a remainder of a quotient.
std::optional<Quantity> Translation::masked(const Quantity& value, const Integer& mask, unsigned width) {
    if (mask == Integer::all_ones(width)) return value;
    // A mask often only tells the compiler what is true already.
    if (const Interval all{0, mask};
        (mask + 1).is_power_of_two() && value.polynomial.size() > 1 && proves_within(value, all)) {
        return Quantity{value.polynomial, intersect(value.range, all)};
    }
    Quantity kept = Quantity::number(0);
    unsigned runs = 0;
    for (Integer rest = mask; !rest.is_zero();) {
        if (++runs > most_mask_runs) return std::nullopt;
        const unsigned start = rest.trailing_zeros();
        const unsigned length = ((rest >> start) + 1).trailing_zeros();
        const Integer step = Integer::power_of_two(start);
        const Quantity upper = quotients_.divide(value, step);
        kept = kept + (start + length == width ? upper : quotients_.low_bits(upper, length)) * step;
        rest -= Integer::all_ones(length) << start;
    }
    return kept;
}

Quantity Translation::conjunction(Term a, Term b) {
    for (const auto& [x, y] : {std::pair{a, b}, {b, a}}) {
        if (occupy_different_bits(word(x), word(y))) return Quantity::number(0);
    }
    for (const auto& [x, y] : {std::pair{a, b}, {b, a}}) {
        const Polynomial mask = word(y).polynomial;
        if (!mask.is_constant()) continue;
        if (auto kept = masked(word(x), mask.constant.wrap(a->width), a->width)) return std::move(*kept);
    }
    if (const auto found = conjunctions_.find({a, b}); found != conjunctions_.end()) return found->second;
    const Quantity x = exact(a, false);
    const Quantity y = exact(b, false);
    if (occupy_different_bits(x, y) || occupy_different_bits(y, x)) return Quantity::number(0);
    const Quantity both = facts_.new_atom({0, std::min(x.range.high, y.range.high)});
    const Integer all = Integer::all_ones(std::max(x.range.high, y.range.high).bit_length());
    for (const Quantity& bits : {x - both, y - both, x + y - both}) facts_.define(both, {bits.polynomial, {0, all}});
    return conjunctions_.emplace(std::pair{a, b}, both).first->second;
}

// The same quantity, with zero as a bound if a linear query shows that it is not negative.
Quantity Translation::with_sign(Quantity quantity) {
    quantity = facts_.refine(std::move(quantity));
    const Interval upper{0, quantity.range.high};
    if (quantity.range.low.sign() >= 0 || upper.high.sign() <= 0 || sign_was_sought_.contains(quantity.polynomial))
        return quantity;
    if (facts_.proves_within(quantity, upper, deadline_)) quantity.range = upper;
    sign_was_sought_.insert(quantity.polynomial);
    facts_.remember(quantity);
    return quantity;
}

// The range of a branch's value where that branch is taken.
Interval Translation::range_under(Term condition, Term branch, const Quantity& value) {
    const bool is_worth_asking = value.range.low.sign() < 0 && value.range.high.sign() > 0 &&
                                 Interval::of_signed(branch->width).contains(value.range);
    return is_worth_asking && is_impossible_(terms_.bit_and(condition, terms_.is_negative(branch)))
               ? Interval{0, value.range.high}
               : value.range;
}

Quantity Translation::choice(Term condition, const Quantity& then, const Quantity& otherwise, Term source) {
    std::optional<bool> taken = truth_(condition);
    if (const auto [bare, holds] = split_sign(condition); !taken && !is_connective(bare)) {
        if (const std::optional<bool> known = compare(bare).truth()) taken = *known == holds;
    }
    if (taken || then.polynomial == otherwise.polynomial) return taken == true ? then : otherwise;
    const bool is_flipped = then.polynomial.size() < otherwise.polynomial.size();
    const Quantity& base = is_flipped ? then : otherwise;
    const Quantity& changed = is_flipped ? otherwise : then;
    if (is_flipped) condition = terms_.bit_not(condition);
    Quantity change = changed - base;
    if (change.polynomial.size() > changed.polynomial.size()) {
        return choices_.either(condition, changed, base, hull(changed.range, base.range));
    }
    if (const auto [bare, holds] = split_sign(condition); bare->op == Op::extract && change.polynomial.is_constant()) {
        const Quantity is_changed = holds ? word(bare) : Quantity::number(1) - word(bare);
        return base + is_changed * change.polynomial.constant;
    }
    // What the branches have in common stays outside the atom, where it can cancel.
    change = with_sign(change);
    Interval changed_range = intersect(changed.range, base.range + change.range);
    if (source != nullptr && base.range.low.sign() >= 0 && !base.polynomial.is_constant()) {
        changed_range =
            range_under(condition, source->operand[is_flipped ? 2 : 1], {changed.polynomial, changed_range});
    }
    const Quantity result{base.polynomial + choices_.gate(selector(condition), change).polynomial,
                          hull(changed_range, base.range)};
    facts_.remember(result);
    return result;
}

// extreme: a choice by the order of its own branches is at least both, or at most both.
Quantity Translation::choice_of_words(Term term) {
    const auto [condition, first, second] = term->operand;
    const Quantity then = word(first);
    const Quantity otherwise = word(second);
    Quantity result = choice(condition, then, otherwise, term);
    if ((condition->op != Op::ult && condition->op != Op::slt) || result.polynomial.is_constant()) return result;
    const Polynomial margin = compare(condition).quantity.polynomial;
    for (const int sign : {1, -1}) {
        // With an excess of 0 or 1, the lead is at least zero where the margin is, and else at most zero.
        const Polynomial excess = (then.polynomial - otherwise.polynomial) * sign - margin;
        if (!excess.is_constant() || !Interval{0, 1}.contains(excess.constant)) continue;
        for (const Quantity& branch : {then, otherwise}) {
            const Quantity lead = (result - branch) * sign;
            facts_.remember({lead.polynomial, {0, lead.range.high}});
        }
    }
    return result;
}

// A quantity that is zero exactly where the words are equal.
Quantity Translation::difference_modulo(Term a, Term b) {
    const Quantity gap = facts_.refine(word(a) - word(b));
    const Integer modulus = Integer::power_of_two(a->width);
    if (gap.polynomial.content(modulus) == modulus) return Quantity::number(gap.polynomial.constant.wrap(a->width));
    // Where only one multiple of the modulus is in reach, the gap must be that one.
    if (const Interval multiples = unscale(gap.range, modulus); multiples.low >= multiples.high) {
        return gap + -(multiples.low * modulus);
    }
    const Interval near{1 - modulus, modulus - 1};
    if (proves_within(gap, near)) return {gap.polynomial, intersect(gap.range, near)};
    return quotients_.low_bits(gap, a->width);
}

Comparison Translation::compare(Term condition) {
    auto found = comparisons_.find(condition);
    if (found == comparisons_.end()) {
        const auto [a, b, unused] = condition->operand;
        const bool is_signed = condition->op == Op::slt;
        Comparison comparison{{}, condition->op == Op::eq};
        if (condition->op == Op::eq) {
            comparison.quantity = difference_modulo(a, b);
        } else if (is_signed && b->is_zero() && Interval::of_unsigned(a->width).contains(word(a).range)) {
            comparison.quantity = word(a) + -Integer::power_of_two(a->width - 1);
        } else if (is_signed || condition->op == Op::ult) {
            const Quantity left = exact(a, is_signed);
            comparison.quantity = exact(b, is_signed) - left + -1;
        } else {
            comparison.quantity = quotients_.low_bits(word(condition), 1) + -1;
        }
        found = comparisons_.emplace(condition, std::move(comparison)).first;
    }
    return {facts_.refine(found->second.quantity), found->second.is_equality};
}

} // namespace assay
