// What `[[clang::annotate]]` and the plugin say about a module's functions and variables.
#pragma once

#include <llvm/IR/Module.h>

namespace assay {

struct Annotation {
    const llvm::Value* subject;
    // What follows the prefix.
    std::string text;
    // A struct of its further arguments, or null.
    const llvm::Constant* arguments;
};

// The entries of an array such as llvm.global_ctors.
std::vector<const llvm::User*> entries_of(const llvm::Module& module, llvm::StringRef name);

std::vector<Annotation> annotated(const llvm::Module& module, llvm::StringRef prefix);

} // namespace assay
