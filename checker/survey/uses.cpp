// A clang plugin that lists the functions that a file uses, even those that only the compiler runs.
#include "notes.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <fstream>

namespace assay {
namespace {

using namespace clang;

// The variant that holds the body.
GlobalDecl definition_of(const FunctionDecl* function) {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) return {constructor, Ctor_Base};
    if (const auto* destructor = dyn_cast<CXXDestructorDecl>(function)) return {destructor, Dtor_Base};
    return function;
}

class Lister final : public ASTConsumer, public RecursiveASTVisitor<Lister> {
public:
    explicit Lister(const std::string& path) : out_(path) {}

    void HandleTranslationUnit(ASTContext& context) override {
        sources_ = &context.getSourceManager();
        names_.reset(context.createMangleContext());
        TraverseAST(context);
        out_.close();
    }

    // NOLINTBEGIN(readability-identifier-naming): clang names these.
    bool shouldVisitTemplateInstantiations() const { return true; }
    bool shouldVisitImplicitCode() const { return true; }

    bool VisitFunctionDecl(const FunctionDecl* function) {
        if (!function->doesThisDeclarationHaveABody() || function->isTemplated()) return true;
        const SourceLocation place = sources_->getExpansionLoc(function->getBody()->getEndLoc());
        const bool is_unused = function->isInlined() && !function->isReferenced() && !function->isUsed() &&
                               !function->isTemplateInstantiation();
        const OptionalFileEntryRef file = sources_->getFileEntryRefForID(sources_->getFileID(place));
        if (is_unused || !file || sources_->isInSystemHeader(place)) return true;
        std::string symbol;
        llvm::raw_string_ostream text(symbol);
        if (names_->shouldMangleDeclName(function)) {
            names_->mangleName(definition_of(function), text);
        } else {
            text << function->getDeclName();
        }
        out_ << sources_->getPresumedLineNumber(place) << ' ' << symbol << ' '
             << sources_->getFileManager().getCanonicalName(*file).str() << '\n';
        return true;
    }
    // NOLINTEND(readability-identifier-naming)

private:
    std::ofstream out_;
    const SourceManager* sources_ = nullptr;
    std::unique_ptr<MangleContext> names_;
};

class Action final : public PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
        return std::make_unique<Lister>(path_);
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& arguments) override {
        if (!arguments.empty()) path_ = arguments.front();
        return !arguments.empty();
    }
    ActionType getActionType() override { return AddBeforeMainAction; }

    std::string path_;
};

const FrontendPluginRegistry::Add<Action> registration(survey::uses_plugin, "Lists the functions that are used");

} // namespace
} // namespace assay
