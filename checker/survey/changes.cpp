// A clang plugin that lists the small changes that could be made to some source files. It reads templates as they are
// written, and leaves alone what macros produce.
#include "notes.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/JSON.h>

#include <fstream>

namespace assay {
namespace {

using namespace clang;

struct Swap {
    const char* kind;
    const char* from;
    const char* to;
};

constexpr Swap binary_swaps[]{
    {"arithmetic", "+", "-"},   {"arithmetic", "-", "+"},   {"arithmetic", "*", "/"},     {"arithmetic", "/", "*"},
    {"arithmetic", "%", "/"},   {"arithmetic", "<<", ">>"}, {"arithmetic", ">>", "<<"},   {"arithmetic", "&", "|"},
    {"arithmetic", "|", "&"},   {"arithmetic", "^", "|"},   {"arithmetic", "+=", "-="},   {"arithmetic", "-=", "+="},
    {"arithmetic", "*=", "/="}, {"arithmetic", "/=", "*="}, {"arithmetic", "%=", "/="},   {"arithmetic", "&=", "|="},
    {"arithmetic", "|=", "&="}, {"arithmetic", "^=", "|="}, {"arithmetic", "<<=", ">>="}, {"arithmetic", ">>=", "<<="},
    {"comparison", "<", "<="},  {"comparison", "<", ">="},  {"comparison", "<=", "<"},    {"comparison", "<=", ">"},
    {"comparison", ">", ">="},  {"comparison", ">", "<="},  {"comparison", ">=", ">"},    {"comparison", ">=", "<"},
    {"comparison", "==", "!="}, {"comparison", "!=", "=="}, {"logic", "&&", "||"},        {"logic", "||", "&&"},
    {"logic", "and", "or"},     {"logic", "or", "and"}};
constexpr Swap unary_swaps[]{{"arithmetic", "++", "--"}, {"arithmetic", "--", "++"}, {"arithmetic", "-", " "},
                             {"arithmetic", "~", " "},   {"logic", "!", "!!"},       {"logic", "not", "not not"}};
constexpr Swap truth_swaps[]{{"constant", "true", "false"}, {"constant", "false", "true"}};

class Lister final : public ASTConsumer {
public:
    explicit Lister(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

    void HandleTranslationUnit(ASTContext& context) override {
        context_ = &context;
        for (const std::string& file : llvm::drop_begin(arguments_)) {
            if (const auto entry = sources().getFileManager().getOptionalFileRef(file)) targets_[*entry] = file;
        }
        visit(context.getTranslationUnitDecl());
        std::string text;
        llvm::raw_string_ostream(text) << llvm::json::Value(std::move(changes_));
        std::ofstream(arguments_.front()) << text;
    }

private:
    const SourceManager& sources() const { return context_->getSourceManager(); }

    std::string target_at(SourceLocation place) const {
        return targets_.lookup(sources().getFileEntryForID(sources().getFileID(sources().getExpansionLoc(place))));
    }
    // Invalid where a macro makes part of it.
    CharSourceRange written(SourceRange range) const {
        return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources(), context_->getLangOpts());
    }
    StringRef text_of(CharSourceRange range) const {
        return range.isValid() ? Lexer::getSourceText(range, sources(), context_->getLangOpts()) : "";
    }

    bool asks_if_constant(const FunctionDecl& function) const {
        return survey::asks_if_constant(text_of(written(function.getBody()->getSourceRange())));
    }

    void add(const char* kind, CharSourceRange range, const std::string& replacement) {
        const StringRef old = text_of(range);
        if (old.empty() || target_at(range.getBegin()).empty() || !llvm::json::isUTF8(replacement)) return;
        // Every later line keeps its number.
        const std::size_t lost_lines = old.count('\n') - std::min(old.count('\n'), StringRef(replacement).count('\n'));
        const auto line_of = [&](SourceLocation place) { return sources().getPresumedLineNumber(place); };
        changes_.push_back(llvm::json::Object{
            {"kind", kind},
            {"file", target_at(range.getBegin())},
            {"offset", sources().getFileOffset(range.getBegin())},
            {"length", old.size()},
            {"replacement", replacement + std::string(lost_lines, '\n')},
            {"function", function_ == nullptr ? "" : named_function_->getNameAsString()},
            {"asks_if_constant", function_ != nullptr && asks_if_constant(*named_function_)},
            {"deduces_type",
             function_ != nullptr && function_->getDeclaredReturnType()->getContainedAutoType() != nullptr},
            {"first_line", function_ == nullptr ? 0 : line_of(function_->getLocation())},
            {"last_line", function_ == nullptr ? 0 : line_of(function_->getEndLoc())}});
    }

    void swap_token(SourceLocation place, ArrayRef<Swap> swaps) {
        if (!place.isValid() || place.isMacroID()) return;
        for (const Swap& swap : swaps) {
            if (text_of(written(place)) == swap.from) add(swap.kind, written(place), swap.to);
        }
    }

    void nudge(const IntegerLiteral& literal) {
        const CharSourceRange range = written(literal.getLocation());
        const StringRef text = text_of(range);
        const bool is_macro = literal.getLocation().isMacroID();
        if (text.empty() || is_macro || !llvm::isDigit(text.front())) return;
        const llvm::APInt value = literal.getValue().zext(literal.getValue().getBitWidth() + 1);
        const bool is_hex = text.starts_with_insensitive("0x");
        const auto spell = [&](const llvm::APInt& number) {
            return llvm::toString(number, is_hex ? 16 : 10, false, true) +
                   text.substr(text.rtrim("uUlLzZ").size()).str();
        };
        add("constant", range, spell(value + 1));
        if (!value.isZero()) add("constant", range, spell(value - 1));
    }

    // Half as wide. Not a size, since no harness can hold enough elements to tell.
    void narrow(const TypeSourceInfo* source, const Expr* value) {
        if (source == nullptr) return;
        const QualType type = source->getType();
        if (type->isDependentType() || type->getContainedAutoType() != nullptr || !type->isBuiltinType() ||
            !type->isIntegerType() || context_->getIntWidth(type) < 16)
            return;
        if (value != nullptr && !value->isValueDependent() && value->isEvaluatable(*context_) &&
            (type.isConstQualified() || isa<ExplicitCastExpr>(value)))
            return;
        const SourceRange range = source->getTypeLoc().getUnqualifiedLoc().getSourceRange();
        const StringRef text = text_of(written(range));
        if (text.ends_with("size_t") || text.ends_with("ptrdiff_t")) return;
        const QualType half =
            context_->getIntTypeForBitwidth(context_->getIntWidth(type) / 2, type->isSignedIntegerType());
        if (!half.isNull()) add("narrow", written(range), half.getAsString());
    }

    void swap_arguments(ArrayRef<const Expr*> arguments) {
        for (std::size_t index = 1; index < arguments.size(); ++index) {
            const Expr* left = arguments[index - 1];
            const Expr* right = arguments[index];
            if (isa<CXXDefaultArgExpr>(right) || left->getBeginLoc().isMacroID() || right->getEndLoc().isMacroID() ||
                !context_->hasSameUnqualifiedType(left->getType(), right->getType()))
                continue;
            const CharSourceRange first = written(left->getSourceRange());
            const CharSourceRange second = written(right->getSourceRange());
            if (first.isInvalid() || second.isInvalid() || text_of(first) == text_of(second)) continue;
            const StringRef between = text_of(CharSourceRange::getCharRange(first.getEnd(), second.getBegin()));
            if (!between.contains(',')) continue;
            add("swap", CharSourceRange::getCharRange(first.getBegin(), second.getEnd()),
                (text_of(second) + between + text_of(first)).str());
        }
    }

    void drop(const Stmt* statement) {
        while (const auto* label = dyn_cast_or_null<SwitchCase>(statement)) statement = label->getSubStmt();
        const auto* exit = dyn_cast_or_null<ReturnStmt>(statement);
        const bool is_droppable = llvm::isa_and_nonnull<Expr, BreakStmt, ContinueStmt>(statement) ||
                                  (exit != nullptr && exit->getRetValue() == nullptr);
        if (is_droppable && !statement->getBeginLoc().isMacroID() && !is_harness_call(statement))
            add("statement", written(statement->getSourceRange()), "(void)0");
    }

    std::string callee_text(const Stmt* statement) const {
        const auto* expression = dyn_cast<Expr>(statement);
        const auto* call = dyn_cast_or_null<CallExpr>(expression != nullptr ? expression->IgnoreImplicit() : nullptr);
        return call != nullptr ? text_of(written(call->getCallee()->getSourceRange())).str() : "";
    }
    bool is_harness_call(const Stmt* statement) const { return callee_text(statement).starts_with("assay::"); }

    void change_expression(const Stmt* statement) {
        if (const auto* binary = dyn_cast<BinaryOperator>(statement)) {
            swap_token(binary->getOperatorLoc(), binary_swaps);
        } else if (const auto* unary = dyn_cast<UnaryOperator>(statement)) {
            swap_token(unary->getOperatorLoc(), unary_swaps);
        } else if (const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(statement)) {
            swap_token(overloaded->getOperatorLoc(),
                       overloaded->isInfixBinaryOp() ? ArrayRef(binary_swaps) : ArrayRef(unary_swaps));
        } else if (const auto* call = dyn_cast<CallExpr>(statement)) {
            if (!llvm::is_contained({"std::min", "std::max", "std::swap"}, callee_text(call)))
                swap_arguments({call->getArgs(), call->getNumArgs()});
        } else if (const auto* construction = dyn_cast<CXXConstructExpr>(statement)) {
            swap_arguments({construction->getArgs(), construction->getNumArgs()});
        } else if (const auto* literal = dyn_cast<IntegerLiteral>(statement)) {
            nudge(*literal);
        } else if (const auto* truth = dyn_cast<CXXBoolLiteralExpr>(statement)) {
            swap_token(truth->getLocation(), truth_swaps);
        } else if (isa<CXXStaticCastExpr, CStyleCastExpr>(statement) && !statement->getBeginLoc().isMacroID()) {
            narrow(cast<ExplicitCastExpr>(statement)->getTypeInfoAsWritten(), cast<Expr>(statement));
        }
    }

    void change_control(const Stmt* statement) {
        if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
            for (const Stmt* each : block->body()) drop(each);
        } else if (const auto* test = dyn_cast<IfStmt>(statement)) {
            drop(test->getThen());
            drop(test->getElse());
            if (test->getElse() == nullptr && !test->isConsteval() && test->getConditionVariable() == nullptr &&
                !test->getIfLoc().isMacroID())
                add("guard", written(test->getCond()->getSourceRange()), "false");
        } else if (const auto* counted = dyn_cast<ForStmt>(statement)) {
            drop(counted->getBody());
        } else if (const auto* ranged = dyn_cast<CXXForRangeStmt>(statement)) {
            drop(ranged->getBody());
        } else if (const auto* loop = dyn_cast<WhileStmt>(statement)) {
            drop(loop->getBody());
        }
    }

    void walk(const Stmt* statement) {
        if (statement == nullptr || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(statement)) return;
        if (is_harness_call(statement)) return;
        if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
            for (const Decl* each : declarations->decls()) visit(each);
        } else if (const auto* lambda = dyn_cast<LambdaExpr>(statement)) {
            for (const Expr* capture : lambda->capture_inits()) walk(capture);
            visit_function(*lambda->getCallOperator());
        } else {
            change_expression(statement);
            change_control(statement);
            for (const Stmt* child : statement->children()) walk(child);
        }
    }

    void visit_function(const FunctionDecl& function) {
        if (!function.doesThisDeclarationHaveABody() || function.isDefaulted() || function.isTemplateInstantiation())
            return;
        const FunctionDecl* outer = std::exchange(function_, &function);
        if (outer == nullptr) named_function_ = &function;
        if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
            for (const CXXCtorInitializer* each : constructor->inits()) walk(each->getInit());
        }
        walk(function.getBody());
        function_ = outer;
    }

    void visit(const Decl* declaration) {
        if (const auto* befriended = dyn_cast<FriendDecl>(declaration)) declaration = befriended->getFriendDecl();
        if (const auto* pattern = dyn_cast_or_null<TemplateDecl>(declaration))
            declaration = pattern->getTemplatedDecl();
        if (declaration == nullptr) return;
        const bool spans_files = isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(declaration);
        if (!spans_files && target_at(declaration->getLocation()).empty()) return;
        if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
            visit_function(*function);
        } else if (const auto* variable = dyn_cast<VarDecl>(declaration)) {
            if (!variable->isImplicit() && !variable->isConstexpr())
                narrow(variable->getTypeSourceInfo(), variable->getInit());
            walk(variable->getInit());
        } else if (const auto* field = dyn_cast<FieldDecl>(declaration)) {
            narrow(field->getTypeSourceInfo(), nullptr);
            walk(field->getInClassInitializer());
        } else if (const auto* scope = dyn_cast<DeclContext>(declaration)) {
            // A local class's members are no part of the function around it.
            const FunctionDecl* outer = std::exchange(function_, nullptr);
            const FunctionDecl* named = named_function_;
            for (const Decl* member : scope->decls()) {
                if (!member->isImplicit()) visit(member);
            }
            function_ = outer;
            named_function_ = named;
        }
    }

    std::vector<std::string> arguments_;
    ASTContext* context_ = nullptr;
    llvm::DenseMap<const FileEntry*, std::string> targets_;
    // The innermost, which may be a lambda's, and the outermost.
    const FunctionDecl* function_ = nullptr;
    const FunctionDecl* named_function_ = nullptr;
    llvm::json::Array changes_;
};

class Action final : public PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
        return std::make_unique<Lister>(arguments_);
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& arguments) override {
        arguments_ = arguments;
        return !arguments.empty();
    }
    ActionType getActionType() override { return AddBeforeMainAction; }

    std::vector<std::string> arguments_;
};

const FrontendPluginRegistry::Add<Action> registration(survey::changes_plugin, "Lists changes for mutation testing");

} // namespace
} // namespace assay
