// A plugin that keeps clang-tidy's checks out of system headers. It reports nothing there, but would spend most of its
// time looking.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace {

class Narrowing final : public clang::ASTConsumer {
    void HandleTranslationUnit(clang::ASTContext& context) override {
        const clang::SourceManager& sources = context.getSourceManager();
        std::vector<clang::Decl*> own;
        llvm::copy_if(context.getTranslationUnitDecl()->decls(), std::back_inserter(own), [&](const clang::Decl* each) {
            return each->getLocation().isValid() &&
                   !sources.isInSystemHeader(sources.getExpansionLoc(each->getLocation()));
        });
        context.setTraversalScope(own);
    }
};

class Action final : public clang::PluginASTAction {
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
        return std::make_unique<Narrowing>();
    }
    bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }
    ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<Action> registration("own-code-only", "Skips system headers");

} // namespace
