// Finds the functions that a file defines, and names them.
#pragma once

#include "class_shapes.hpp"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclFriend.h>

namespace assay::generator {

inline constexpr llvm::StringLiteral own_headers = "/share/assay/include/";

struct Function {
    FunctionDecl* declaration = nullptr;
    // The class that ASSAY_CONTRACT defines for it, if this stands for a contract.
    const CXXRecordDecl* contract = nullptr;
    std::string name = {};
    std::string file = {};
    unsigned line = 0;
    std::string origin = {};
};

// The function whose address initialises this static member.
inline FunctionDecl* function_in(const CXXRecordDecl& record, const char* member) {
    const auto* variable = record.lookup(&record.getASTContext().Idents.get(member)).find_first<VarDecl>();
    const APValue* value = variable != nullptr && variable->hasInit() ? variable->evaluateValue() : nullptr;
    if (value == nullptr || !(value->isMemberPointer() || value->isLValue())) return nullptr;
    const ValueDecl* named =
        value->isLValue() ? value->getLValueBase().dyn_cast<const ValueDecl*>() : value->getMemberPointerDecl();
    return const_cast<FunctionDecl*>(dyn_cast_or_null<FunctionDecl>(named));
}

inline bool has_member(const CXXRecordDecl& record, const char* member) {
    return !record.lookup(&record.getASTContext().Idents.get(member)).empty();
}

class Inventory {
public:
    Inventory(ASTContext& context, const Request& request) : context_(context), request_(request) {
        walk(context.getTranslationUnitDecl());
        std::erase_if(functions, [&](const Function& each) {
            return each.contract == nullptr &&
                   (each.declaration->isTemplated() ? instantiated_.contains(each.origin)
                                                    : with_contract_.contains(each.declaration->getCanonicalDecl()));
        });
        name_all();
        std::erase_if(functions, [&](const Function& each) { return !request.wants_name(each.name); });
    }

    // With the templates that have no instantiation.
    std::vector<Function> functions;
    Descendants descendants;

private:
    void walk(Decl* declaration) {
        if (declaration == nullptr || declaration->isInvalidDecl() || !seen_.insert(declaration).second) return;
        if (auto* function = dyn_cast<FunctionDecl>(declaration)) return add_function(*function);
        if (const auto* befriended = dyn_cast<FriendDecl>(declaration)) return walk(befriended->getFriendDecl());
        if (const auto* pattern = dyn_cast<TemplateDecl>(declaration)) walk(pattern->getTemplatedDecl());
        if (const auto* pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
            for (FunctionDecl* each : pattern->specializations())
                walk(each->isDefined() ? each->getDefinition() : each);
        }
        if (const auto* pattern = dyn_cast<ClassTemplateDecl>(declaration)) {
            for (Decl* each : pattern->specializations()) walk(each);
        }
        if (auto* record = dyn_cast<CXXRecordDecl>(declaration)) add_class(*record);
        if (const auto* scope = dyn_cast<DeclContext>(declaration)) {
            for (Decl* member : scope->decls()) walk(member);
        }
    }

    // It or a class around it comes from one of assay's macros, or is a generator.
    bool is_part_of_proof(const NamedDecl& declaration) const {
        const SourceManager& sources = context_.getSourceManager();
        const auto* owner = dyn_cast<CXXRecordDecl>(declaration.getDeclContext());
        return sources.getFilename(sources.getSpellingLoc(declaration.getBeginLoc())).contains(own_headers) ||
               (owner != nullptr && (name_of(*owner).starts_with("assay::") || is_part_of_proof(*owner)));
    }

    void add_class(CXXRecordDecl& record) {
        if (!record.isThisDeclarationADefinition() || record.isDependentContext()) return;
        record.forallBases([&](const CXXRecordDecl* base) {
            std::vector<CXXRecordDecl*>& known = descendants[base->getCanonicalDecl()];
            if (!record.isAbstract() && (known.empty() || known.back() != &record)) known.push_back(&record);
            return true;
        });
        const bool is_contract = record.isInAnonymousNamespace() && has_member(record, "clauses") &&
                                 !has_member(record, "step_name") && is_part_of_proof(record);
        FunctionDecl* target = is_contract ? function_in(record, "target") : nullptr;
        if (target != nullptr && add({target, &record})) with_contract_.insert(target->getCanonicalDecl());
    }

    void add_function(FunctionDecl& function) {
        // With -fdelayed-template-parsing, an instantiation gets its body only after the harnesses.
        const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
        const bool is_due = function.isUsed() && pattern != nullptr && pattern->isLateTemplateParsed();
        if ((function.doesThisDeclarationHaveABody() || is_due) && !function.isDefaulted() && !function.isImplicit() &&
            !isLambdaCallOperator(&function))
            add({&function});
    }

    // Gives whether it is in a file that is wanted.
    bool add(Function function) {
        const SourceManager& sources = context_.getSourceManager();
        const FunctionDecl* written = function.declaration->getTemplateInstantiationPattern();
        if (written == nullptr) written = function.declaration->getDefinition();
        if (written == nullptr) written = function.declaration;
        const SourceLocation place = sources.getExpansionLoc(written->getLocation());
        const OptionalFileEntryRef entry = sources.getFileEntryRefForID(sources.getFileID(place));
        if (!entry) return false;
        function.file = sources.getFileManager().getCanonicalName(*entry);
        if (!request_.wants_file(function.file, sources.isInSystemHeader(place)) || is_part_of_proof(*written))
            return false;
        function.line = sources.getExpansionLineNumber(place);
        function.origin = function.file + ':' + std::to_string(sources.getFileOffset(place));
        if (function.declaration->isTemplateInstantiation() || written != function.declaration)
            instantiated_.insert(function.origin);
        functions.push_back(std::move(function));
        return true;
    }

    static bool is_overloaded(const FunctionDecl& function) {
        const auto is_written = [](const NamedDecl* each) {
            return each->getAsFunction() != nullptr && !each->isImplicit();
        };
        const DeclContext* scope = function.getDeclContext()->getRedeclContext();
        return llvm::count_if(scope->lookup(function.getDeclName()), is_written) > 1;
    }

    std::string parameters_of(const FunctionDecl& function) const {
        std::vector<std::string> types;
        types.reserve(function.getNumParams());
        for (const ParmVarDecl* each : function.parameters()) types.push_back(shown(each->getType(), context_));
        std::string text = '(' + llvm::join(types, ", ") + ')';
        if (const auto* method = dyn_cast<CXXMethodDecl>(&function)) {
            if (method->isConst()) text += " const";
            if (method->getRefQualifier() != RQ_None) text += method->getRefQualifier() == RQ_LValue ? " &" : " &&";
        }
        return text;
    }

    // A replay is told the name within quotes.
    static std::string quotable(std::string name) {
        llvm::erase_if(name, [](char letter) { return letter == '"' || letter == '\\'; });
        return name;
    }

    void name_all() {
        llvm::StringMap<unsigned> uses;
        for (Function& each : functions) {
            each.name = name_of(*each.declaration);
            if (is_overloaded(*each.declaration)) each.name += parameters_of(*each.declaration);
            each.name = quotable(each.name);
            ++uses[each.name];
        }
        llvm::StringMap<unsigned> twins;
        for (Function& each : functions) {
            if (uses[each.name] == 1) continue;
            each.name += each.contract != nullptr ? " by " + each.contract->getNameAsString()
                                                  : " #" + std::to_string(++twins[each.name]);
        }
        const SourceManager& sources = context_.getSourceManager();
        const std::string home = sources.getFileEntryRefForID(sources.getMainFileID())->getName().str();
        for (Function& each : functions) {
            const std::string with_home = each.name + " in " + quotable(home);
            if (request_.wants_home(each.name, with_home)) each.name = with_home;
        }
    }

    ASTContext& context_;
    const Request& request_;
    llvm::DenseSet<const Decl*> seen_;
    llvm::DenseSet<const Decl*> with_contract_;
    llvm::StringSet<> instantiated_;
};

} // namespace assay::generator
