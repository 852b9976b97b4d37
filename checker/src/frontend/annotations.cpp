#include "frontend/annotations.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>

namespace assay {

std::vector<const llvm::User*> entries_of(const llvm::Module& module, llvm::StringRef name) {
    std::vector<const llvm::User*> entries;
    const llvm::GlobalVariable* list = module.getNamedGlobal(name);
    if (list == nullptr || !list->hasInitializer()) return entries;
    for (const llvm::Use& entry : list->getInitializer()->operands()) entries.push_back(llvm::cast<llvm::User>(entry));
    return entries;
}

std::vector<Annotation> annotated(const llvm::Module& module, llvm::StringRef prefix) {
    constexpr unsigned arguments_field = 4;
    std::vector<Annotation> found;
    for (const llvm::User* entry : entries_of(module, "llvm.global.annotations")) {
        llvm::StringRef text;
        if (!llvm::getConstantStringInfo(entry->getOperand(1), text) || !text.consume_front(prefix)) continue;
        const auto* arguments = llvm::dyn_cast<llvm::GlobalVariable>(entry->getOperand(arguments_field));
        found.push_back(
            {entry->getOperand(0), text.str(), arguments != nullptr ? arguments->getInitializer() : nullptr});
    }
    return found;
}

} // namespace assay
