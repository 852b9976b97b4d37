// Operations that are spelled with the basic ones, so that no engine needs a rule for them.
#pragma once

#include "term/terms.hpp"

namespace assay {

Term magnitude(Terms& terms, Term a);
Term signed_divide(Terms& terms, Term a, Term b);
Term signed_remainder(Terms& terms, Term a, Term b);
// Whether the exact result of add, sub or mul does not fit the operands' width.
Term overflows(Terms& terms, Op op, Term a, Term b, bool is_signed);
Term count_ones(Terms& terms, Term a);
// Both give the width for zero.
Term count_leading_zeros(Terms& terms, Term a);
Term count_trailing_zeros(Terms& terms, Term a);
// Reverses the order of the groups of `group` bits.
Term reverse(Terms& terms, Term a, unsigned group);
// Shifts the concatenation by `count` modulo the width, and keeps the half that the shift moves towards.
Term funnel_shift(Terms& terms, Term high, Term low, Term count, bool left);

} // namespace assay
