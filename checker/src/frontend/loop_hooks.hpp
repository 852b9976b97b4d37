// Makes each loop that has an invariant call that invariant's hooks. They do nothing unless a harness uses it.
#pragma once

#include <llvm/IR/Module.h>

namespace assay {

// Throws InputError if an invariant does not fit its function.
void attach_loop_invariants(llvm::Module& module);

} // namespace assay
