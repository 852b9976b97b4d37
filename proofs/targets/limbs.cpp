// The contracts alone. They reach the portable code on x86-64 too, so that its mutants can be tried.
#include "proofs/targets/limb_contracts.hpp"
