// The clang plugin of `assay auto`. Once the parser is through the user's file, this writes a harness for each function
// and has the parser go on with those, so one compilation does both.
#include "definitions.hpp"
#include "functions.hpp"
#include "harness_text.hpp"
#include "library_shapes.hpp"
#include "protocol.hpp"

#include <clang/Basic/Builtins.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/JSON.h>

#include <fstream>

namespace assay::generator {
namespace {

// The report leaves the frames of assay's own headers out of a stack.
constexpr const char* generated_line = "#line 1 \"/share/assay/include/assay/generated\"\n";

// Takes the compiler's errors in generated code, which are not the user's, and notes which code to leave out.
class Rejections final : public DiagnosticConsumer {
public:
    explicit Rejections(CompilerInstance& compiler) : compiler_(compiler) {}

    // The function that is being looked at, or else the generated code.
    std::string current_mark;
    FileID code;

    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& diagnostic) override {
        DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
        if (level < DiagnosticsEngine::Error) return;
        llvm::SmallString<128> message;
        diagnostic.FormatDiagnostic(message);
        std::ranges::replace(message, '\n', ' ');
        std::string mark = code.isValid() ? mark_at(diagnostic.getLocation()) : current_mark;
        if (mark.empty() && compiler_.hasSema() && !compiler_.getSema().CodeSynthesisContexts.empty())
            mark = mark_at(compiler_.getSema().CodeSynthesisContexts.front().PointOfInstantiation);
        const char* path = std::getenv(rejections_variable);
        if (mark.empty() || path == nullptr) {
            llvm::errs() << "error: " << message << '\n';
        } else {
            std::ofstream(path, std::ios::app) << mark + ' ' + std::string(message) + '\n';
        }
    }

private:
    std::string mark_at(SourceLocation place) const {
        const auto [file, offset] = compiler_.getSourceManager().getDecomposedExpansionLoc(place);
        if (place.isInvalid() || file != code) return "";
        const llvm::StringRef rest = compiler_.getSourceManager().getBufferData(code).substr(offset);
        llvm::StringRef marked = rest.split('\n').first;
        if (!marked.contains(mark_opening)) marked = rest.substr(rest.find("\n " + std::string(mark_opening)));
        return marked.split(mark_opening).second.split(' ').first.str();
    }

    CompilerInstance& compiler_;
};

bool reads_variable_arguments(const Stmt* statement) {
    const auto* call = dyn_cast_or_null<CallExpr>(statement);
    if (call != nullptr && call->getBuiltinCallee() == Builtin::BI__builtin_va_start) return true;
    return statement != nullptr && llvm::any_of(statement->children(), reads_variable_arguments);
}

class Author {
public:
    Author(CompilerInstance& compiler, const Request& request, Rejections& rejections)
        : compiler_(compiler),
          request_(request),
          rejections_(rejections),
          inventory_(compiler.getASTContext(), request) {}

    std::string run() && {
        DeclaredNames names(compiler_);
        std::string code = generated_line;
        llvm::json::Array listed;
        for (const Function& function : inventory_.functions) {
            const std::string key = key_of(*function.declaration);
            llvm::json::Object entry{{"name", llvm::json::fixUTF8(function.name)},
                                     {"kind", std::string(kind_of(function))},
                                     {"file", llvm::json::fixUTF8(function.file)},
                                     {"line", function.line},
                                     {"key", mark_for(key)},
                                     {"definition", definition_of(function)},
                                     {"contract", contract_of(function)},
                                     {"origin", mark_for(function.origin)}};
            rejections_.current_mark = mark_for(key);
            try {
                code += text_of(function, names, "assay_" + mark_for(function.name + key), false);
                harnessed_.push_back(&function);
            } catch (const Refusal& refusal) {
                entry["reason"] = llvm::json::fixUTF8(refusal.reason);
            }
            listed.push_back(std::move(entry));
        }
        std::string json;
        llvm::raw_string_ostream(json) << llvm::json::Value(
            llvm::json::Object{{"functions", std::move(listed)}, {"code", llvm::json::fixUTF8(kept_code())}});
        // As a harness, it also keeps a file without any other from being linked into every program.
        code += "__attribute__((annotate(" + string_literal(std::string(listing) + json) +
                "))) static void assay_listing(void);\nASSAY_AUTO(assay_listing, \"\", \"listing\") {}\n";
        for (const Function* function : harnessed_) make_callable(*function->declaration);
        return (needs_assay_hpp(code) ? "#include <assay/assay.hpp>\n" : "") + code;
    }

private:
    static std::string_view kind_of(const Function& function) {
        return function.contract != nullptr          ? "contract"
               : function.declaration->isTemplated() ? unused_template
                                                     : "auto";
    }

    static std::string definition_of(const Function& function) {
        if (function.declaration->isTemplated()) return "";
        const std::string text = DefinitionText(*function.declaration).text;
        return text.empty() ? "" : mark_for(function.origin + text);
    }

    static std::string contract_of(const Function& function) {
        return function.contract != nullptr ? mark_for(place_of(*function.contract)) : "";
    }

    static bool needs_assay_hpp(const std::string& code) { return code.find("::assay::any<") != std::string::npos; }

    // C leaves the code of an inline function to another file, and a constructor must be named, as it has no address.
    static void make_callable(FunctionDecl& function) {
        ASTContext& context = function.getASTContext();
        if (!context.getLangOpts().CPlusPlus &&
            context.GetGVALinkageForFunction(&function) == GVA_AvailableExternally) {
            function.addAttr(GNUInlineAttr::CreateImplicit(context));
            function.addAttr(WeakAttr::CreateImplicit(context));
        }
        if (!isa<CXXConstructorDecl, CXXDestructorDecl>(function)) return;
        for (FunctionDecl* each : function.redecls()) each->setAccess(AS_public);
        if (FunctionTemplateDecl* pattern = function.getPrimaryTemplate()) {
            for (Decl* each : pattern->redecls()) each->setAccess(AS_public);
        }
    }

    void require_callable(const FunctionDecl& function) const {
        if (function.isTemplated())
            throw Refusal{"it is a template that no file instantiates; call it once, or instantiate it"};
        if (function.isMain()) throw Refusal{"check a whole program with: assay verify --entry main"};
        if (function.isConsteval()) throw Refusal{"it runs only within the compiler, which checks each call"};
        if (function.isVariadic() && reads_variable_arguments(function.getBody()))
            throw Refusal{"it reads variable arguments; write a harness that passes some"};
        if (const auto found = request_.rejected.find(mark_for(key_of(function))); found != request_.rejected.end())
            throw Refusal{"its harness does not compile (" + found->second + "); write one for it"};
    }

    std::string text_of(const Function& function, Spelling& spelling, const std::string& prefix, bool is_kept) {
        FunctionDecl& declaration = *function.declaration;
        require_callable(declaration);
        Harness harness;
        harness.name = function.name;
        harness.prefix = prefix;
        harness.kind = kind_of(function);
        if (function.contract != nullptr) {
            const std::string contract = spelling.type(compiler_.getASTContext().getRecordType(function.contract));
            harness.call = {"", "::assay::detail::prove<" + contract + ">()", {}, mark_for(key_of(declaration))};
        } else {
            harness.call = Shaper(compiler_.getSema(), spelling, request_, inventory_.descendants).call_of(declaration);
        }
        if (!is_kept) {
            harness.at_function = "#line " + std::to_string(function.line) + ' ' + string_literal(function.file) + '\n';
            harness.at_generated_code = generated_line;
        }
        // Wide vectors are passed in another way where the processor has registers for them.
        if (const auto* target = declaration.getAttr<TargetAttr>())
            harness.caller_attributes = "__attribute__((target(" + string_literal(target->getFeaturesStr()) + "))) ";
        return harness_text(harness, {compiler_.getLangOpts().CPlusPlus20 != 0, request_.wants_utf8, !is_kept});
    }

    std::string kept_code() {
        if (!request_.wants_code) return "";
        WrittenNames names(compiler_.getASTContext());
        std::string code;
        llvm::StringSet<> prefixes;
        for (const Function* function : harnessed_) {
            if (function->contract != nullptr) continue;
            std::string prefix = "auto_" + function->declaration->getNameAsString();
            std::ranges::replace_if(prefix, [](char each) { return !llvm::isAlnum(each); }, '_');
            if (!prefixes.insert(prefix).second) prefix += '_' + std::to_string(code.size());
            const std::string text = text_of(*function, names, prefix, true);
            code +=
                '\n' +
                (WrittenNames::can_compile(text) ? text : "/* No code can name a type that " + prefix + " needs. */\n");
        }
        return (needs_assay_hpp(code) ? "\n#include <assay/assay.hpp>\n" : "") + code;
    }

    CompilerInstance& compiler_;
    const Request& request_;
    Rejections& rejections_;
    Inventory inventory_;
    std::vector<const Function*> harnessed_;
};

class EndOfFile final : public PragmaHandler {
public:
    EndOfFile(CompilerInstance& compiler, Request request)
        : PragmaHandler(plugin_name), compiler_(compiler), request_(std::move(request)) {}

    void HandlePragma(Preprocessor& preprocessor, PragmaIntroducer, Token& token) override {
        const SourceLocation place = token.getLocation();
        while (token.isNot(tok::eod)) preprocessor.LexUnexpandedToken(token);
        Sema& sema = compiler_.getSema();
        do sema.PerformPendingInstantiations();
        while (sema.DefineUsedVTables());
        DiagnosticsEngine& diagnostics = compiler_.getDiagnostics();
        if (diagnostics.hasErrorOccurred()) return;
        // The earlier consumer is in the middle of a file, and must live to its end.
        earlier_consumer_ = diagnostics.takeClient();
        auto* rejections = new Rejections(compiler_);
        diagnostics.setClient(rejections);
        diagnostics.setErrorLimit(0);
        // This also keeps clang from counting the errors aloud.
        compiler_.getDiagnosticOpts().ShowCarets = false;
        const std::string code = Author(compiler_, request_, *rejections).run();
        rejections->code = compiler_.getSourceManager().createFileID(
            llvm::MemoryBuffer::getMemBufferCopy(code, "generated"), SrcMgr::C_System, 0, 0, place);
        preprocessor.EnterSourceFile(rejections->code, nullptr, place);
    }

private:
    CompilerInstance& compiler_;
    Request request_;
    std::unique_ptr<DiagnosticConsumer> earlier_consumer_;
};

// Several of the files may have a main, and so does a replay.
class MainRenamer final : public ASTConsumer {
public:
    explicit MainRenamer(std::string symbol) : symbol_(std::move(symbol)) {}

    bool HandleTopLevelDecl(DeclGroupRef group) override {
        for (Decl* declaration : group) {
            if (auto* function = dyn_cast<FunctionDecl>(declaration); function != nullptr && function->isMain())
                function->addAttr(AsmLabelAttr::CreateImplicit(function->getASTContext(), symbol_, true));
        }
        return true;
    }

private:
    std::string symbol_;
};

class Action final : public PluginASTAction {
    // The parser looks one token ahead, so the semicolons let it finish the last declaration.
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, llvm::StringRef) override {
        SourceManager& sources = compiler.getSourceManager();
        const FileEntryRef file = *sources.getFileEntryRefForID(sources.getMainFileID());
        const std::string text = sources.getBufferData(sources.getMainFileID()).str() + "\n\n;;\n#pragma " +
                                 std::string(plugin_name) + "\n;\n";
        sources.overrideFileContents(file, llvm::MemoryBuffer::getMemBufferCopy(text, file.getName()));
        sources.setMainFileID(sources.createFileID(file, {}, SrcMgr::C_User));
        compiler.getPreprocessor().AddPragmaHandler(new EndOfFile(compiler, request_));
        return std::make_unique<MainRenamer>("assay_main_" + mark_for(file.getName()));
    }
    bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& arguments) override {
        request_ = Request(arguments);
        return true;
    }
    ActionType getActionType() override { return AddBeforeMainAction; }

    Request request_;
};

const FrontendPluginRegistry::Add<Action> registration(plugin_name, "Writes a harness for each function");

} // namespace
} // namespace assay::generator
