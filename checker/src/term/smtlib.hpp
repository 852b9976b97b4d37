// Writes conditions as an SMT-LIB 2 script in QF_BV that is satisfiable exactly when all of them can hold.
#pragma once

#include "term/term.hpp"

#include <iosfwd>

namespace assay {

void write_smtlib(std::ostream& out, std::span<const Term> conditions);

} // namespace assay
