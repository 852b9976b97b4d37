// Hashes of everything in a module that a harness can depend on.
#pragma once

#include "ir/program.hpp"

namespace llvm {
class Module;
}

namespace assay {

struct Fingerprint {
    // Of the code and data that it reaches. Moving code to other lines leaves it as it is.
    std::string meaning;
    // Of the files and lines of that code.
    std::string placement;
    // In instructions.
    std::size_t size = 0;
};

// One for each harness of the program that was lowered from the module.
std::vector<Fingerprint> fingerprints(const llvm::Module& module, const Program& program);

} // namespace assay
