// A module that was made or changed in memory, as if it had been compiled.
#pragma once

#include "frontend/compile.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>

namespace assay {

inline CompiledFile compiled_from(const llvm::Module& module, const std::string& file) {
    std::string bitcode;
    llvm::raw_string_ostream out(bitcode);
    llvm::WriteBitcodeToFile(module, out);
    return {file, std::make_shared<std::string>(std::move(bitcode))};
}

} // namespace assay
