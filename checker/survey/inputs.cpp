// A clang plugin that notes everything that a compilation depends on: the files that it read, and also the paths at
// which it found nothing, since a new header there would win.
#include "notes.hpp"
#include "store/path_state.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <fstream>

namespace assay {
namespace {

using namespace clang;

class WatchedFiles final : public llvm::vfs::ProxyFileSystem {
public:
    explicit WatchedFiles(FileManager& files) : ProxyFileSystem(files.getVirtualFileSystemPtr()), files_(files) {}

    llvm::ErrorOr<llvm::vfs::Status> status(const Twine& path) override {
        note(path);
        return ProxyFileSystem::status(path);
    }
    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine& path) override {
        note(path);
        return ProxyFileSystem::openFileForRead(path);
    }

    std::string absolute(const Twine& path) const {
        SmallString<256> whole(path.str());
        files_.makeAbsolutePath(whole);
        return std::string(whole);
    }
    void note(const Twine& path) {
        const std::string whole = absolute(path);
        if (whole.find('\n') != std::string::npos) return give_up();
        if (!states_.contains(whole)) states_[whole] = state_of(whole);
    }
    void give_up() { states_["?"] = unknown_state; }
    const std::map<std::string, std::string>& states() const { return states_; }

private:
    FileManager& files_;
    std::map<std::string, std::string> states_;
};

class ClockWatcher final : public PPCallbacks {
public:
    explicit ClockWatcher(WatchedFiles& files) : files_(files) {}

    void MacroExpands(const Token& name, const MacroDefinition&, SourceRange, const MacroArgs*) override {
        const StringRef text = name.getIdentifierInfo()->getName();
        if (text == "__DATE__" || text == "__TIME__" || text == "__TIMESTAMP__") files_.give_up();
    }

private:
    WatchedFiles& files_;
};

class Writer final : public ASTConsumer {
public:
    Writer(WatchedFiles& files, const std::string& path) : files_(files), out_(path) {}

    void HandleTranslationUnit(ASTContext& context) override {
        // A module or a precompiled header has inputs of its own.
        if (context.getSourceManager().loaded_sloc_entry_size() != 0) files_.give_up();
        for (const auto& [path, state] : files_.states()) out_ << "input " << state << ' ' << path << '\n';
        for (const Decl* declaration : context.getTranslationUnitDecl()->decls())
            write_bodies(declaration, context.getSourceManager());
        out_.close();
    }

private:
    void write_bodies(const Decl* declaration, const SourceManager& sources) {
        if (const auto* befriended = dyn_cast<FriendDecl>(declaration)) declaration = befriended->getFriendDecl();
        if (const auto* pattern = dyn_cast_or_null<TemplateDecl>(declaration))
            declaration = pattern->getTemplatedDecl();
        if (declaration == nullptr || sources.isInSystemHeader(sources.getExpansionLoc(declaration->getLocation())))
            return;
        if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
            if (!function->doesThisDeclarationHaveABody() || function->isDefaulted() || function->isConsteval()) return;
            const PresumedLoc first = sources.getPresumedLoc(function->getLocation());
            const PresumedLoc last = sources.getPresumedLoc(function->getEndLoc());
            if (first.isInvalid() || last.isInvalid()) return;
            out_ << "body " << first.getLine() << ' ' << last.getLine() << ' ' << files_.absolute(first.getFilename())
                 << '\n';
        } else if (const auto* scope = dyn_cast<DeclContext>(declaration)) {
            for (const Decl* member : scope->decls()) write_bodies(member, sources);
        }
    }

    WatchedFiles& files_;
    std::ofstream out_;
};

// What clang looked at before any plugin ran.
void note_earlier_inputs(CompilerInstance& compiler, WatchedFiles& files) {
    for (const FrontendInputFile& input : compiler.getFrontendOpts().Inputs) files.note(input.getFile());
    for (const std::string& plugin : compiler.getFrontendOpts().Plugins) files.note(plugin);
    for (const HeaderSearchOptions::Entry& folder : compiler.getHeaderSearchOpts().UserEntries) {
        files.note(folder.Path);
        // The driver takes the newest version of libstdc++ that lies beside this one.
        const StringRef parent = llvm::sys::path::parent_path(folder.Path);
        if (parent.ends_with("/include/c++")) files.note(parent + "/*");
    }
    if (!compiler.getHeaderSearchOpts().VFSOverlayFiles.empty() ||
        !compiler.getPreprocessorOpts().RemappedFiles.empty() || !compiler.getCodeGenOpts().LinkBitcodeFiles.empty()) {
        files.give_up();
    }
}

class Action final : public PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
        const auto files = llvm::makeIntrusiveRefCnt<WatchedFiles>(compiler.getFileManager());
        compiler.getFileManager().setVirtualFileSystem(files);
        note_earlier_inputs(compiler, *files);
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<ClockWatcher>(*files));
        return std::make_unique<Writer>(*files, path_);
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& arguments) override {
        if (!arguments.empty()) path_ = arguments.front();
        return !arguments.empty();
    }
    ActionType getActionType() override { return AddBeforeMainAction; }

    std::string path_;
};

const FrontendPluginRegistry::Add<Action> registration(survey::inputs_plugin, "Notes a compilation's inputs");

} // namespace
} // namespace assay
