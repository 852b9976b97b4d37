// Runs clang on each file, and links the results with each other and with the runtime.
#include "frontend/frontend.hpp"

#include "frontend/clang_command.hpp"
#include "frontend/module_lowering.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <deque>

namespace assay {
namespace {

using Bitcode = std::unique_ptr<llvm::MemoryBuffer>;
using ModulePointer = std::unique_ptr<llvm::Module>;

template <class T>
T value_of(llvm::ErrorOr<T> result, const std::string& problem) {
    if (!result) throw InputError(problem + ": " + result.getError().message());
    return std::move(*result);
}

class Compilation {
public:
    Compilation(const std::string& clang, const std::vector<std::string>& arguments) {
        if (const auto error = llvm::sys::fs::createTemporaryFile("assay", "bc", output_)) {
            throw InputError("cannot make a temporary file: " + error.message());
        }
        remover_.setFile(output_);
        std::vector<llvm::StringRef> words{clang, "-o", output_};
        words.insert(words.end(), arguments.begin(), arguments.end());
        process_ = llvm::sys::ExecuteNoWait(clang, words, std::nullopt);
    }

    // Null if the file did not compile.
    Bitcode finish() {
        if (process_.Pid == 0 || llvm::sys::Wait(process_, std::nullopt).ReturnCode != 0) return nullptr;
        return value_of(llvm::MemoryBuffer::getFile(output_), "cannot read the compiler's output");
    }

private:
    llvm::SmallString<128> output_;
    llvm::FileRemover remover_;
    llvm::sys::ProcessInfo process_;
};

std::vector<Bitcode> compile_all(const SourceOptions& options, std::vector<std::string>& dropped_flags) {
    const std::string clang = value_of(llvm::sys::findProgramByName("clang-19"),
                                       "assay needs clang-19 on the PATH (Debian: apt install clang-19)");
    std::vector<ClangCommand> commands;
    for (const std::string& file : options.files) {
        commands.push_back(clang_command(options, file));
        for (const std::string& flag : commands.back().dropped_flags) {
            if (!llvm::is_contained(dropped_flags, flag)) dropped_flags.push_back(flag);
        }
    }
    std::vector<Bitcode> compiled;
    std::deque<Compilation> running;
    while (compiled.size() < commands.size()) {
        const std::size_t started = compiled.size() + running.size();
        if (started < commands.size() && running.size() < options.jobs) {
            running.emplace_back(clang, commands[started].arguments);
        } else {
            compiled.push_back(running.front().finish());
            running.pop_front();
        }
    }
    for (const auto& [file, bitcode] : llvm::zip(options.files, compiled)) {
        if (!bitcode) throw InputError(file + " does not compile");
    }
    return compiled;
}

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

    // Function bodies are read when the linker asks for them.
    ModulePointer open(const Bitcode& bitcode) {
        return checked(llvm::getLazyBitcodeModule(*bitcode, *context_, true));
    }
    ModulePointer read(const Bitcode& bitcode) { return checked(llvm::parseBitcodeFile(*bitcode, *context_)); }

    void add(llvm::Module& program, ModulePointer other, unsigned flags = llvm::Linker::None) {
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
ModulePointer link_around(Linking& linking, std::size_t home, const std::vector<Bitcode>& files,
                          const std::vector<bool>& has_harnesses, std::vector<std::size_t>& linked) {
    ModulePointer program = linking.read(files[home]);
    linked.push_back(home);
    std::vector<ModulePointer> others(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (index == home) continue;
        if (has_harnesses[index]) {
            others[index] = linking.open(files[index]);
        } else {
            linking.add(*program, linking.open(files[index]));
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

} // namespace

Sources load_sources(const SourceOptions& options) {
    Sources sources;
    const std::vector<Bitcode> files = compile_all(options, sources.dropped_flags);
    const auto resource = [&](const char* name) {
        const std::string path = options.resources / name;
        return value_of(llvm::MemoryBuffer::getFile(path), "cannot read " + path);
    };
    std::vector<Bitcode> runtimes;
    if (options.compat == Compat::svcomp) runtimes.push_back(resource("svcomp.bc"));
    runtimes.push_back(resource("runtime.bc"));

    Linking linking;
    std::vector<std::size_t> harness_counts;
    std::vector<bool> has_harnesses;
    for (const Bitcode& file : files) {
        harness_counts.push_back(options.entry.empty() ? harness_functions(*linking.open(file)).size() : 0);
        has_harnesses.push_back(harness_counts.back() != 0);
    }
    for (std::size_t home = 0; home < files.size(); ++home) {
        if (options.entry.empty() ? !has_harnesses[home] : home != 0) continue;
        std::vector<std::size_t> linked;
        const ModulePointer module = link_around(linking, home, files, has_harnesses, linked);
        for (const Bitcode& runtime : runtimes)
            linking.add(*module, linking.open(runtime), llvm::Linker::LinkOnlyNeeded);
        sources.programs.push_back(lower_module(*module, linking.context(), options));
        for (const std::size_t index : linked) sources.programs.back().files.push_back(options.files[index]);
        // The linker appends, so any further harnesses are those of another file's program.
        if (options.entry.empty()) sources.programs.back().harnesses.resize(harness_counts[home]);
    }
    return sources;
}

} // namespace assay
