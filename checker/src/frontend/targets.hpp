// The processors that code can be checked for.
#pragma once

#include "support/input_error.hpp"

#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

namespace assay {

// The one that the runtime is compiled for.
inline bool is_native_target(const llvm::Module& module) {
    const llvm::Triple target(module.getTargetTriple());
    return target.getArch() == llvm::Triple::x86_64 && target.isOSLinux() &&
           module.getDataLayout().getPointerSize() == 8;
}

// The others are all little-endian, and have one address space of 32 or 64 bits.
inline void require_known_target(const llvm::Module& module) {
    using Triple = llvm::Triple;
    const Triple target(module.getTargetTriple());
    if (!is_native_target(module) &&
        !llvm::is_contained({Triple::aarch64, Triple::arm, Triple::thumb, Triple::wasm32}, target.getArch())) {
        throw InputError("assay checks code for x86-64 Linux, AArch64, 32-bit Arm and wasm32, but the flags ask for " +
                         target.str());
    }
}

} // namespace assay
