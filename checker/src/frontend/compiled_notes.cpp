#include "frontend/compiled_notes.hpp"

#include "frontend/annotations.hpp"
#include "frontend/linking.hpp"

namespace assay {

std::vector<std::string> notes_in(const CompiledFile& file, std::string_view prefix) {
    Linking linking;
    const std::vector<Annotation> found = annotated(*linking.open(*file.bitcode), prefix);
    std::vector<std::string> notes(found.size());
    std::ranges::transform(found, notes.begin(), &Annotation::text);
    return notes;
}

std::vector<std::string> variables_in(const CompiledFile& file) {
    Linking linking;
    const ModulePointer module = linking.open(*file.bitcode);
    std::vector<std::string> symbols;
    for (const llvm::GlobalVariable& variable : module->globals()) {
        if (!variable.isDeclaration()) symbols.push_back(variable.getName().str());
    }
    return symbols;
}

} // namespace assay
