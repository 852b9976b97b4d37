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

// expect: end_of_a_named_literal unknown: a global that the function also names
ASSAY_PROOF(end_of_a_named_literal) {
    assay::use<never_nobody>();
    is_nobody("body");
}

// expect: ends_in_a_named_literal unknown: a global that the function also names
ASSAY_PROOF(ends_in_a_named_literal) {
    assay::use<never_nobody>();
    assay::check(!is_nobody(&"to nobody"[3]));
}

struct Parsed {
    int value;
};
Parsed parse(const char*) { return {1}; }

// expect: parsing proved
ASSAY_CONTRACT(parsing, &parse, const char*) { call.ensures(call().value == 1); }

// expect: literals_that_only_assay_names proved
ASSAY_PROOF(literals_that_only_assay_names) {
    assay::use<parsing>();
    assay::check(parse("").value + parse("value").value + parse("false").value == 3);
}

// expect: compares_in_its_clauses proved
ASSAY_CONTRACT(compares_in_its_clauses, &parse, const char* text) {
    call.ensures(call().value == (text == nobody ? 2 : 1));
}

// expect: literal_that_the_clauses_name unknown: a global that the function also names
ASSAY_PROOF(literal_that_the_clauses_name) {
    assay::use<compares_in_its_clauses>();
    assay::check(parse(nobody).value == 2);
}
