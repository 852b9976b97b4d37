// LLVM reads every index as signed, so p[size_t(-1)] would be p[-1]. Only clang's pointer-overflow check shows which
// indices are unsigned, and it does so with arithmetic on addresses that would slow every proof.
#pragma once

namespace llvm {
class Function;
}

namespace assay {

// Replaces each such check by a test of the offset's sign, or by nothing for a signed index.
void simplify_index_checks(llvm::Function& function);

} // namespace assay
