// A contract's proof makes its own arguments, so it never meets a literal that the function names.
#include <assay/contracts.hpp>

const char* const nobody = "nobody";
bool is_nobody(const char* name) { return name == nobody; }

// expect: never_nobody proved
ASSAY_CONTRACT(never_nobody, &is_nobody, const char*) { call.ensures(!call()); }

// expect: named_literal_is_not_covered unknown: a global that the function also names
ASSAY_PROOF(named_literal_is_not_covered) {
    assay::use<never_nobody>();
    assay::check(!is_nobody(nobody));
}

// expect: other_literal_is_covered proved
ASSAY_PROOF(other_literal_is_covered) {
    assay::use<never_nobody>();
    assay::check(!is_nobody("ann"));
}
