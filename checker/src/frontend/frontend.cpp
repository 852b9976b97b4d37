// Links the compiled files with each other and with the runtime, and lowers the result.
#include "frontend/frontend.hpp"

#include "frontend/harnesses.hpp"
#include "frontend/linking.hpp"
#include "frontend/module_lowering.hpp"
#include "frontend/targets.hpp"
#include "store/files.hpp"

namespace assay {
namespace {

// Whether linking the other file would change the program: it defines something that is missing or weak, or its
// constructors may touch something that is there.
bool supplies(const llvm::Module& other, const llvm::Module& program) {
    const bool has_constructors = other.getNamedGlobal("llvm.global_ctors") != nullptr;
    return llvm::any_of(program.global_values(), [&](const llvm::GlobalValue& own) {
        const llvm::GlobalValue* theirs =
            own.hasLocalLinkage() || own.hasAppendingLinkage() ? nullptr : other.getNamedValue(own.getName());
        if (theirs == nullptr || theirs->hasLocalLinkage()) return false;
        if (own.isDeclaration() || own.isInterposable()) return !theirs->isDeclaration();
        const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&own);
        return has_constructors && (variable != nullptr ? !variable->isConstant() : theirs->isDeclaration());
    });
}

// The file, every file without harnesses, and those others that would change it.
ModulePointer link_around(Linking& linking, std::size_t home, const std::vector<CompiledFile>& files,
                          const std::vector<bool>& has_harnesses, std::vector<std::size_t>& linked) {
    ModulePointer program = linking.read(*files[home].bitcode);
    linked.push_back(home);
    std::vector<ModulePointer> others(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (index == home) continue;
        if (has_harnesses[index]) {
            others[index] = linking.open(*files[index].bitcode);
        } else {
            linking.add(*program, linking.open(*files[index].bitcode));
            linked.push_back(index);
        }
    }
    const auto is_needed = [&](const ModulePointer& other) { return other && supplies(*other, *program); };
    for (auto other = llvm::find_if(others, is_needed); other != others.end();
         other = llvm::find_if(others, is_needed)) {
        linking.add(*program, std::move(*other));
        linked.push_back(other - others.begin());
    }
    return program;
}

// Of the runtime, only the functions that report a failure assume nothing about the target.
void add_failures(Linking& linking, llvm::Module& program, const SourceOptions& options) {
    ModulePointer failures = linking.read(read_file(options.resources / "failures.bc"));
    failures->setTargetTriple(program.getTargetTriple());
    failures->setDataLayout(program.getDataLayout());
    linking.add(program, std::move(failures), llvm::Linker::LinkOnlyNeeded);
}

} // namespace

Sources link_sources(const SourceOptions& options, const std::vector<CompiledFile>& files) {
    Sources sources;
    for (const CompiledFile& file : files) {
        llvm::append_range(sources.bodies, file.bodies);
        for (const std::string& flag : file.dropped_flags) {
            if (!llvm::is_contained(sources.dropped_flags, flag)) sources.dropped_flags.push_back(flag);
        }
    }
    std::vector<std::string> runtimes;
    if (options.compat == Compat::svcomp) runtimes.push_back(read_file(options.resources / "svcomp.bc"));
    runtimes.push_back(read_file(options.resources / "runtime.bc"));

    Linking linking;
    std::vector<std::size_t> harness_counts;
    std::vector<bool> has_harnesses;
    for (const CompiledFile& file : files) {
        harness_counts.push_back(options.entry.empty() ? harness_functions(*linking.open(*file.bitcode)).size() : 0);
        has_harnesses.push_back(harness_counts.back() != 0);
    }
    for (std::size_t home = 0; home < files.size(); ++home) {
        if (options.entry.empty() ? !has_harnesses[home] : home != 0) continue;
        std::vector<std::size_t> linked;
        const ModulePointer module = link_around(linking, home, files, has_harnesses, linked);
        require_known_target(*module);
        if (is_native_target(*module)) {
            for (const std::string& runtime : runtimes)
                linking.add(*module, linking.open(runtime), llvm::Linker::LinkOnlyNeeded);
        } else {
            add_failures(linking, *module, options);
        }
        sources.programs.push_back(lower_module(*module, linking.context(), options));
        for (const std::size_t index : linked) sources.programs.back().files.push_back(files[index].file);
        // The linker appends, so any further harnesses are those of another file's program.
        if (options.entry.empty()) sources.programs.back().harnesses.resize(harness_counts[home]);
        if (options.splits_variants) split_by_variant(sources.programs.back());
        find_needs(sources.programs.back());
        sources.fingerprints.push_back(fingerprints(*module, sources.programs.back()));
    }
    return sources;
}

} // namespace assay
