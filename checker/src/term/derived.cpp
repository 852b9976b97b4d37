#include "term/derived.hpp"

namespace assay {

Term magnitude(Terms& terms, Term a) { return terms.ite(terms.is_negative(a), terms.negate(a), a); }

Term signed_divide(Terms& terms, Term a, Term b) {
    const Term quotient = terms.binary(Op::udiv, magnitude(terms, a), magnitude(terms, b));
    return terms.ite(terms.bit_xor(terms.is_negative(a), terms.is_negative(b)), terms.negate(quotient), quotient);
}

Term signed_remainder(Terms& terms, Term a, Term b) {
    const Term remainder = terms.binary(Op::urem, magnitude(terms, a), magnitude(terms, b));
    return terms.ite(terms.is_negative(a), terms.negate(remainder), remainder);
}

Term overflows(Terms& terms, Op op, Term a, Term b, bool is_signed) {
    if (op == Op::sub && !is_signed) return terms.ult(a, b);
    const unsigned wide = op == Op::mul ? 2 * a->width : a->width + 1;
    const Term exact = terms.binary(op, terms.resize(a, wide, is_signed), terms.resize(b, wide, is_signed));
    if (!is_signed) return terms.ult(terms.constant(wide, Integer::all_ones(a->width)), exact);
    const Interval fits = Interval::of_signed(a->width);
    return terms.bit_or(terms.slt(exact, terms.constant(wide, fits.low)),
                        terms.slt(terms.constant(wide, fits.high), exact));
}

Term count_ones(Terms& terms, Term a) {
    if (a->width == 1) return a;
    const unsigned half = a->width / 2;
    return terms.add(terms.zext(count_ones(terms, terms.extract(a, 0, half)), a->width),
                     terms.zext(count_ones(terms, terms.extract(a, half, a->width - half)), a->width));
}

Term count_leading_zeros(Terms& terms, Term a) {
    Term count = terms.constant(a->width, 0);
    for (unsigned zeros = 1; zeros <= a->width; ++zeros) {
        const Term limit = terms.constant(a->width, Integer::power_of_two(a->width - zeros));
        count = terms.ite(terms.ult(a, limit), terms.constant(a->width, zeros), count);
    }
    return count;
}

Term count_trailing_zeros(Terms& terms, Term a) {
    Term count = terms.constant(a->width, a->width);
    for (unsigned bit = a->width; bit-- > 0;) {
        count = terms.ite(terms.extract(a, bit, 1), terms.constant(a->width, bit), count);
    }
    return count;
}

Term reverse(Terms& terms, Term a, unsigned group) {
    Term reversed = terms.extract(a, 0, group);
    for (unsigned bit = group; bit < a->width; bit += group) {
        reversed = terms.concat(reversed, terms.extract(a, bit, group));
    }
    return reversed;
}

Term funnel_shift(Terms& terms, Term high, Term low, Term count, bool left) {
    const unsigned width = high->width;
    const Term steps = terms.zext(terms.binary(Op::urem, count, terms.constant(width, width)), 2 * width);
    const Term shifted = terms.binary(left ? Op::shl : Op::lshr, terms.concat(high, low), steps);
    return terms.extract(shifted, left ? width : 0, width);
}

} // namespace assay
