// Bounds of a term from the bounds of its operands.
#pragma once

#include "term/term.hpp"

namespace assay {

Bounds bounds_of_value(const Integer& value, unsigned width);
// For a word that is congruent, modulo 2^width, to a member of each interval.
Bounds bounds_from(const Interval& first, const Interval& second, unsigned width, unsigned trailing_zeros);
// The node is not a constant or a variable.
Bounds bounds_of_operation(const Node& node);

} // namespace assay
