// What each compiled file offers to the programs of the others.
#pragma once

#include "frontend/compile.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace assay {

class Exports {
public:
    // Throws InputError.
    Exports(const std::vector<CompiledFile>& files, const SourceOptions& options);

    // Zero for every file of a whole program.
    std::size_t harness_count(std::size_t file) const { return files_[file].harness_count; }
    // The first file that is not linked and would change the program: it defines something that is missing or weak,
    // or its constructors may touch something that is there.
    std::optional<std::size_t> first_supplier(const llvm::Module& program,
                                              const std::vector<std::size_t>& linked) const;

private:
    struct File {
        std::size_t harness_count = 0;
        bool has_constructors = false;
        std::vector<std::pair<std::string, bool>> symbols;
    };
    struct Mention {
        std::size_t file;
        bool is_definition;
    };

    std::vector<File> files_;
    llvm::StringMap<llvm::SmallVector<Mention, 1>> mentions_;
};

} // namespace assay
