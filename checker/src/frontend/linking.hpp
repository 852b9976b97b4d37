// Reads and links modules in one context. Each function throws InputError.
#pragma once

#include "support/input_error.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

namespace assay {

using ModulePointer = std::unique_ptr<llvm::Module>;

class Linking {
public:
    Linking() {
        context_->setDiagnosticHandlerCallBack(
            [](const llvm::DiagnosticInfo* info, void* text) {
                llvm::raw_string_ostream out(*static_cast<std::string*>(text));
                llvm::DiagnosticPrinterRawOStream printer(out);
                info->print(printer);
            },
            &problem_);
    }

    // Function bodies are read when the linker asks for them, so the bitcode must outlive the module.
    ModulePointer open(const std::string& bitcode) {
        return checked(llvm::getLazyBitcodeModule({bitcode, ""}, *context_, true));
    }
    ModulePointer read(const std::string& bitcode) { return checked(llvm::parseBitcodeFile({bitcode, ""}, *context_)); }

    void add(llvm::Module& program, ModulePointer other, unsigned flags = llvm::Linker::None) {
        if (other->getDataLayout() != program.getDataLayout())
            throw InputError("cannot link files that are compiled for different targets");
        if (llvm::Linker::linkModules(program, std::move(other), flags)) throw InputError("cannot link: " + problem_);
    }

    const std::shared_ptr<llvm::LLVMContext>& context() const { return context_; }

private:
    static ModulePointer checked(llvm::Expected<ModulePointer> module) {
        if (!module) throw InputError("cannot read compiled code: " + llvm::toString(module.takeError()));
        return std::move(*module);
    }

    std::shared_ptr<llvm::LLVMContext> context_ = std::make_shared<llvm::LLVMContext>();
    std::string problem_;
};

} // namespace assay
