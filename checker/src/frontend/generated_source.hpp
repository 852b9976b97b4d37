// Writes the harnesses of contracts and transitions out as C++, for review.
#pragma once

#include <llvm/IR/Module.h>

#include <map>

namespace assay {

// By the harness's function.
std::map<const llvm::Value*, std::string> generated_sources(const llvm::Module& module);

} // namespace assay
