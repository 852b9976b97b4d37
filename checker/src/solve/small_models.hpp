// Variables that are only moved about and compared, as in sorting, need no more values than there are of them.
#pragma once

#include "term/terms.hpp"

namespace assay {

// Conditions that confine such variables to a few bits. If the given conditions can hold, they can with these too:
// pulling the values in towards zero, in their order and on their side of it, changes no comparison.
std::vector<Term> confine_ordered_variables(Terms& terms, std::span<const Term> conditions);

} // namespace assay
