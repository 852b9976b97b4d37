// What debug information says about variables and their types.
#pragma once

#include "ir/program.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace assay {

// Without typedefs and qualifiers. Null for void.
const llvm::DIType* plain_type(const llvm::DIType* type);
bool is_bool(const llvm::DIType* type);
bool is_same_type(const llvm::DIType* a, const llvm::DIType* b);
// What a reference or a pointer of this kind leads to; null for another type.
const llvm::DIType* referred_type(const llvm::DIType* type, bool is_pointer = false);
// For a pointer, or a class that wraps one: the largest power of two that divides the size of its pointee. Else 1.
std::uint64_t stride_of(const llvm::DIType* type);

// Each variable of the function, with its address.
std::vector<std::pair<const llvm::DILocalVariable*, llvm::Value*>> variables_in(const llvm::Function& function);
// In order, with `this` first. Empty for one without a name.
std::vector<std::string> parameter_names(const llvm::Function& function);
// As the source spells it, without references and qualifiers. Empty if it has no name.
std::string parameter_type(const llvm::Function& function, std::size_t index);
// They cover every byte. Empty for a large variable.
std::vector<Word> words_of(const llvm::GlobalVariable& variable, std::uint64_t size);

} // namespace assay
