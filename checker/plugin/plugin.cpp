// A clang plugin that keeps what code generation would lose: checks in code that clang knows to be dead, the end of
// a constant's initialisation, the lifetime of a local that a jump passes, faults in folded initialisers, and where
// pointers came from.
#include "marks.hpp"
#include "opt_outs.hpp"
#include "pointer_marks.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace assay {
namespace {

using namespace clang;

// What one function's body holds, with its lambdas.
struct Summary {
    std::vector<std::string> sites;
    std::vector<const FunctionDecl*> callees;
};

bool any_below(const Stmt* statement, llvm::function_ref<bool(const Stmt*)> is_wanted) {
    return statement != nullptr && (is_wanted(statement) || llvm::any_of(statement->children(), [&](const Stmt* child) {
                                        return any_below(child, is_wanted);
                                    }));
}

// Clang gives such a statement's own locals no lifetime markers.
bool may_jump_past_declaration(const Stmt* statement) {
    const auto* choice = dyn_cast<SwitchStmt>(statement);
    const auto* block = dyn_cast<CompoundStmt>(choice != nullptr ? choice->getBody() : statement);
    if (block == nullptr) return false;
    const auto declares = [](const Stmt* child) {
        while (isa<SwitchCase, LabelStmt>(child))
            child =
                isa<LabelStmt>(child) ? cast<LabelStmt>(child)->getSubStmt() : cast<SwitchCase>(child)->getSubStmt();
        return isa<DeclStmt>(child);
    };
    return llvm::any_of(block->body(), declares) &&
           (choice != nullptr || any_below(block, [](const Stmt* each) { return isa<LabelStmt>(each); }));
}

class Marker final : public ASTConsumer {
public:
    void Initialize(ASTContext& context) override {
        context_ = &context;
        pointers_ = std::make_unique<PointerMarks>(context);
    }

    // Each runs before code is generated for the declaration.
    bool HandleTopLevelDecl(DeclGroupRef group) override {
        for (Decl* declaration : group) visit(declaration);
        return true;
    }
    void HandleInlineFunctionDefinition(FunctionDecl* function) override { visit(function); }
    void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { visit(variable); }

    void HandleTranslationUnit(ASTContext&) override {
        for (FunctionDecl* harness : harnesses_) {
            llvm::SetVector<const FunctionDecl*> reached;
            reached.insert(harness->getCanonicalDecl());
            for (std::size_t next = 0; next != reached.size();) {
                const Summary& summary = summaries_[reached[next++]];
                reached.insert(summary.callees.begin(), summary.callees.end());
                for (const std::string& site : summary.sites)
                    harness->addAttr(AnnotateAttr::CreateImplicit(*context_, site, nullptr, 0));
            }
        }
    }

private:
    const SourceManager& sources() const { return context_->getSourceManager(); }

    void visit(Decl* declaration) {
        restore_traps(*declaration);
        if (declaration->isInvalidDecl() || declaration->isTemplated() ||
            sources().isInSystemHeader(sources().getExpansionLoc(declaration->getLocation())))
            return;
        if (auto* function = dyn_cast<FunctionDecl>(declaration)) return visit_function(function);
        if (auto* variable = dyn_cast<VarDecl>(declaration)) {
            reject_folded_fault(variable);
            note_enum_range(*variable);
            Summary unused;
            walk(variable->getInit(), nullptr, unused);
            pointers_->annotate(*variable);
            if (!variable->hasConstantInitialization()) pointers_->mark_below(variable->getInit(), false);
        } else if (auto* scope = dyn_cast<DeclContext>(declaration)) {
            for (Decl* member : scope->decls()) visit(member);
        }
    }

    void visit_function(FunctionDecl* function) {
        if (!function->doesThisDeclarationHaveABody() || !summaries_.try_emplace(function->getCanonicalDecl()).second)
            return;
        Summary& summary = summaries_[function->getCanonicalDecl()];
        if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
            for (const CXXCtorInitializer* initialiser : constructor->inits()) {
                walk(initialiser->getInit(), function, summary);
                pointers_->mark_below(initialiser->getInit(), function->isConstexpr());
            }
        }
        walk(function->getBody(), function, summary);
        pointers_->mark_below(function->getBody(), function->isConstexpr());
        const auto marks_proof = [](const AnnotateAttr* each) {
            return each->getAnnotation().starts_with("assay.proof:");
        };
        if (llvm::any_of(function->specific_attrs<AnnotateAttr>(), marks_proof)) harnesses_.push_back(function);
    }

    void walk(Stmt* statement, FunctionDecl* function, Summary& summary) {
        if (statement == nullptr || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(statement)) return;
        if (auto* lambda = dyn_cast<LambdaExpr>(statement)) {
            for (Expr* capture : lambda->capture_inits()) walk(capture, function, summary);
            visit(lambda->getCallOperator());
            return summary.callees.push_back(lambda->getCallOperator()->getCanonicalDecl());
        }
        // What `if constexpr` discards is not part of the program.
        if (auto* test = dyn_cast<IfStmt>(statement); test != nullptr && test->isConstexpr()) {
            walk(test->getInit(), function, summary);
            return walk(test->getNondiscardedCase(*context_).value_or(nullptr), function, summary);
        }
        note_reference(statement, summary);
        for (Stmt*& child : statement->children()) {
            walk(child, function, summary);
            if (child == nullptr || function == nullptr) continue;
            if (auto* declarations = dyn_cast<DeclStmt>(child))
                mark_locals(*declarations, function, isa<CompoundStmt, SwitchCase>(statement));
            if (!isa<StmtExpr, SwitchStmt>(statement) && may_jump_past_declaration(child)) {
                auto* guard =
                    new (*context_) DeclStmt(DeclGroupRef(marker(function, marks::scope, child->getBeginLoc())),
                                             child->getBeginLoc(), child->getBeginLoc());
                child = CompoundStmt::Create(*context_, {guard, child}, {}, child->getBeginLoc(), child->getEndLoc());
            }
        }
    }

    void note_reference(Stmt* statement, Summary& summary) {
        const Decl* named = nullptr;
        if (const auto* reference = dyn_cast<DeclRefExpr>(statement)) named = reference->getDecl();
        if (const auto* member = dyn_cast<MemberExpr>(statement)) named = member->getMemberDecl();
        if (const auto* construction = dyn_cast<CXXConstructExpr>(statement)) {
            named = construction->getConstructor();
            for (const CXXMethodDecl* method : construction->getConstructor()->getParent()->methods()) {
                if (method->isVirtual() || isa<CXXDestructorDecl>(method))
                    summary.callees.push_back(method->getCanonicalDecl());
            }
        }
        if (const auto* callee = dyn_cast_or_null<FunctionDecl>(named))
            summary.callees.push_back(callee->getCanonicalDecl());
        auto* call = dyn_cast<CallExpr>(statement);
        const auto* label = call != nullptr && call->getDirectCallee() != nullptr
                                ? call->getDirectCallee()->getAttr<AsmLabelAttr>()
                                : nullptr;
        if (label != nullptr && (label->getLabel() == "__assay_check" || label->getLabel() == "__assay_cover")) {
            summary.sites.push_back(number_site(*call, label->getLabel().substr(std::string_view("__assay_").size())));
        }
    }

    // The number is the same in every instantiation and every file, and differs for two calls in one macro.
    std::string number_site(CallExpr& call, llvm::StringRef kind) {
        std::string spelling;
        for (SourceLocation place = call.getRParenLoc();;
             place = sources().getImmediateExpansionRange(place).getBegin()) {
            const SourceLocation written = sources().getSpellingLoc(place);
            spelling += llvm::sys::path::filename(sources().getFilename(written)).str() + ':' +
                        std::to_string(sources().getFileOffset(written)) + ':';
            spelling += std::to_string(sources().getBufferData(sources().getFileID(written)).size()) + ' ';
            if (!place.isMacroID()) break;
        }
        const std::uint64_t number = llvm::xxh3_64bits(spelling) | std::uint64_t{1} << 63;
        call.setArg(1, IntegerLiteral::Create(*context_, llvm::APInt(64, number), context_->UnsignedLongLongTy,
                                              call.getRParenLoc()));
        const PresumedLoc where = sources().getPresumedLoc(call.getBeginLoc());
        return std::string(marks::site) + std::to_string(number) + ' ' + kind.str() + ' ' +
               std::to_string(where.getLine()) + ' ' + where.getFilename();
    }

    VarDecl* marker(FunctionDecl* function, std::string_view name, SourceLocation place) {
        const QualType type = context_->IntTy;
        auto* variable = VarDecl::Create(*context_, function, place, place, &context_->Idents.get(name), type,
                                         context_->getTrivialTypeSourceInfo(type), SC_None);
        variable->setInit(IntegerLiteral::Create(*context_, llvm::APInt(context_->getIntWidth(type), 0), type, place));
        return variable;
    }

    // Destructors and mutable members may write to a constant.
    bool stays_constant(const VarDecl& variable) const {
        const CXXRecordDecl* record = variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        return variable.hasLocalStorage() && variable.hasInit() && variable.getIdentifier() != nullptr &&
               !variable.isNRVOVariable() && variable.getType().isConstant(*context_) &&
               (record == nullptr || (record->hasTrivialDestructor() && !record->hasMutableFields()));
    }

    void mark_locals(DeclStmt& declarations, FunctionDecl* function, bool may_grow) {
        llvm::SmallVector<Decl*> marked;
        for (Decl* declaration : declarations.decls()) {
            marked.push_back(declaration);
            auto* variable = dyn_cast<VarDecl>(declaration);
            if (variable == nullptr) {
                visit(declaration);
                continue;
            }
            pointers_->annotate(*variable);
            if (!may_grow) {
                reject_folded_fault(variable);
            } else if (hides_fault(variable)) {
                marked.push_back(marker(function, marks::fault, variable->getLocation()));
            }
            if (stays_constant(*variable))
                marked.push_back(
                    marker(function, std::string(marks::seal) + variable->getName().str(), variable->getLocation()));
        }
        if (may_grow) declarations.setDeclGroup(DeclGroupRef::Create(*context_, marked.data(), marked.size()));
    }

    // Clang works such an initialiser out while compiling, and goes on past undefined behaviour without a word.
    bool hides_fault(const VarDecl* variable) const {
        const QualType type = variable->getType();
        const bool is_folded = variable->hasGlobalStorage() || type.isConstQualified() || !type->isScalarType();
        const Expr* initialiser = variable->getInit();
        if (!is_folded || initialiser == nullptr || variable->isConstexpr() || initialiser->isValueDependent())
            return false;
        // IEEE 754 defines a division by zero and a NaN, which clang counts as undefined here.
        if (type->getBaseElementTypeUnsafe()->isFloatingType()) return false;
        Expr::EvalResult result;
        llvm::SmallVector<PartialDiagnosticAt> notes;
        result.Diag = &notes;
        const auto is_shift_fault = [](const PartialDiagnosticAt& note) {
            return note.second.getDiagID() == diag::note_constexpr_large_shift ||
                   note.second.getDiagID() == diag::note_constexpr_negative_shift;
        };
        return initialiser->EvaluateAsRValue(result, *context_, true) &&
               (result.HasUndefinedBehavior || llvm::any_of(notes, is_shift_fault));
    }

    void note_enum_range(VarDecl& variable) const {
        const auto* type = variable.getType()->getAs<EnumType>();
        if (type == nullptr || type->getDecl()->isFixed() || !context_->getLangOpts().CPlusPlus) return;
        const int positive = int(type->getDecl()->getNumPositiveBits());
        const int negative = int(type->getDecl()->getNumNegativeBits());
        const int bits = negative != 0 ? -std::max(negative, positive + 1) : std::max(positive, 1);
        variable.addAttr(
            AnnotateAttr::CreateImplicit(*context_, std::string(marks::bits) + std::to_string(bits), nullptr, 0));
    }

    // For a variable after which no mark can stand.
    void reject_folded_fault(const VarDecl* variable) {
        if (!hides_fault(variable)) return;
        DiagnosticsEngine& diagnostics = context_->getDiagnostics();
        diagnostics.Report(
            variable->getLocation(),
            diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "this constant initialiser has undefined behaviour"));
    }

    ASTContext* context_ = nullptr;
    std::unique_ptr<PointerMarks> pointers_;
    std::map<const FunctionDecl*, Summary> summaries_;
    std::vector<FunctionDecl*> harnesses_;
};

class Action final : public PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, llvm::StringRef) override {
        return std::make_unique<Marker>();
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
    ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<Action> registration("assay", "Marks for the model checker");

} // namespace
} // namespace assay
