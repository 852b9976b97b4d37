// A clang plugin that skips the bodies of unwanted harnesses, and so all the templates that only they instantiate.
#include "notes.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace assay {
namespace {

using namespace clang;

class Skipper final : public ASTConsumer {
public:
    explicit Skipper(std::vector<std::string> wanted) : wanted_(std::move(wanted)) {}

    // The proof of a contract stays, since a wanted harness may name it.
    bool shouldSkipFunctionBody(Decl* function) override {
        bool is_plain = false;
        for (const AnnotateAttr* note : function->specific_attrs<AnnotateAttr>()) {
            StringRef text = note->getAnnotation();
            is_plain = is_plain || text == "assay.kind:proof";
            if (text.consume_front("assay.proof:") && llvm::is_contained(wanted_, text)) return false;
        }
        return is_plain;
    }

private:
    std::vector<std::string> wanted_;
};

class Action final : public PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        return std::make_unique<Skipper>(wanted_);
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& arguments) override {
        wanted_ = arguments;
        return !arguments.empty();
    }
    ActionType getActionType() override { return AddBeforeMainAction; }

    std::vector<std::string> wanted_;
};

const FrontendPluginRegistry::Add<Action> registration(survey::harnesses_plugin, "Compiles only some harnesses");

} // namespace
} // namespace assay
