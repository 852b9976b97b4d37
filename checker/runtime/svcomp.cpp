// SV-COMP's conventions. This is linked before the rest of the runtime, so its abort wins.
#include "primitives.hpp"

#include <assay/assay.hpp>

extern "C" {

[[noreturn]] void abort() { assay::runtime::end_program(); }

[[noreturn]] void __VERIFIER_error() { assay::runtime::fail("__VERIFIER_error is called"); }

void __VERIFIER_assume(int condition) { assay::assume(condition); }
}
