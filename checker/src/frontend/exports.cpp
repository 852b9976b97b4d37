#include "frontend/exports.hpp"

#include "frontend/linking.hpp"
#include "frontend/module_lowering.hpp"
#include "support/threads.hpp"

namespace assay {

Exports::Exports(const std::vector<CompiledFile>& files, const SourceOptions& options) : files_(files.size()) {
    if (!options.entry.empty()) return;
    run_in_threads(files.size(), options.jobs, [&](std::size_t index) {
        Linking linking;
        const ModulePointer module = linking.open(*files[index].bitcode);
        File& file = files_[index];
        file.harness_count = harness_functions(*module).size();
        file.has_constructors = module->getNamedGlobal("llvm.global_ctors") != nullptr;
        for (const llvm::GlobalValue& value : module->global_values()) {
            if (!value.hasLocalLinkage()) file.symbols.emplace_back(value.getName(), !value.isDeclaration());
        }
    });
    for (std::size_t index = 0; index < files_.size(); ++index) {
        for (const auto& [name, is_definition] : std::exchange(files_[index].symbols, {}))
            mentions_[name].push_back({index, is_definition});
    }
}

std::optional<std::size_t> Exports::first_supplier(const llvm::Module& program,
                                                   const std::vector<std::size_t>& linked) const {
    std::vector<bool> is_linked(files_.size());
    for (const std::size_t file : linked) is_linked[file] = true;
    std::optional<std::size_t> first;
    for (const llvm::GlobalValue& own : program.global_values()) {
        const auto found = mentions_.find(own.getName());
        if (own.hasLocalLinkage() || own.hasAppendingLinkage() || found == mentions_.end()) continue;
        const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&own);
        const auto supplies = [&](const Mention& theirs) {
            if (is_linked[theirs.file]) return false;
            if (own.isDeclaration() || own.isInterposable()) return theirs.is_definition;
            return files_[theirs.file].has_constructors &&
                   (variable != nullptr ? !variable->isConstant() : !theirs.is_definition);
        };
        if (const auto* mention = llvm::find_if(found->second, supplies); mention != found->second.end())
            first = std::min(first.value_or(mention->file), mention->file);
    }
    return first;
}

} // namespace assay
