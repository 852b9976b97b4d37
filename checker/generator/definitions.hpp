// Tells apart functions that have one name in several files.
#pragma once

#include "spelling.hpp"

#include <clang/AST/ExprCXX.h>

namespace assay::generator {

// Describes a definition after preprocessing, with all that it names which another file could define otherwise.
class DefinitionText {
public:
    explicit DefinitionText(const FunctionDecl& function) : context_(function.getASTContext()) {
        add_definition(function);
        // Each definition may add more.
        for (std::size_t done = 0; done != named_.size();) add_named(*named_[done++]);
    }

    std::string text;

private:
    void add_named(const Decl& named) {
        if (context_.getSourceManager().isInSystemHeader(named.getLocation())) return;
        if (const auto* function = dyn_cast<FunctionDecl>(&named)) {
            if (!function->isExternallyVisible() || function->isInlined() || function->isTemplateInstantiation())
                add_definition(*function);
        } else if (const auto* variable = dyn_cast<VarDecl>(&named)) {
            if (!variable->isExternallyVisible() || variable->isInline() || variable->isConstexpr())
                add_code(variable->getAnyInitializer());
        } else if (const auto* enumerator = dyn_cast<EnumConstantDecl>(&named)) {
            text += llvm::toString(enumerator->getInitVal(), 10);
        } else if (const auto* field = dyn_cast<FieldDecl>(&named)) {
            add_type(field->getType());
            add_code(field->getBitWidth());
            add_code(field->getInClassInitializer());
        } else if (const auto* record = dyn_cast<RecordDecl>(&named)) {
            add_members(*record);
        }
    }

    // Constructors make arguments, and the others run without being named.
    void add_members(const RecordDecl& record) {
        if (!record.isCompleteDefinition()) return;
        for (const FieldDecl* field : record.fields()) named_.insert(field);
        const auto* with_methods = dyn_cast<CXXRecordDecl>(&record);
        if (with_methods == nullptr) return;
        for (const CXXBaseSpecifier& base : with_methods->bases()) add_type(base.getType());
        for (const CXXMethodDecl* method : with_methods->methods()) {
            if (method->isUserProvided() && !method->isTemplateInstantiation() &&
                (method->isVirtual() || isa<CXXConstructorDecl, CXXDestructorDecl>(method)))
                named_.insert(method);
        }
    }

    void add_definition(const FunctionDecl& function) {
        const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
        const SourceManager& sources = context_.getSourceManager();
        // With -fdelayed-template-parsing there is no body to compare yet.
        if (pattern != nullptr && pattern->isLateTemplateParsed())
            text += sources.getFileEntryRefForID(sources.getMainFileID())->getName();
        const FunctionDecl* definition = function.getDefinition();
        if (definition == nullptr) return;
        for (const ParmVarDecl* parameter : definition->parameters()) add_type(parameter->getOriginalType());
        if (const auto* method = dyn_cast<CXXMethodDecl>(definition)) named_.insert(method->getParent());
        if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition)) {
            for (const CXXCtorInitializer* initialiser : constructor->inits()) add_code(initialiser->getInit());
        }
        add_code(definition->getBody());
    }

    void add_code(const Stmt* code) {
        if (code == nullptr) return;
        llvm::raw_string_ostream out(text);
        code->printPretty(out, nullptr, policy_of(context_));
        add_names(code);
    }

    void add_type(QualType type) {
        if (type.isNull()) return;
        text += shown(type.getCanonicalType(), context_);
        while (!type->getPointeeType().isNull()) type = type->getPointeeType();
        if (const RecordDecl* record = type->getBaseElementTypeUnsafe()->getAsRecordDecl()) named_.insert(record);
    }

    void add_names(const Stmt* code) {
        if (code == nullptr) return;
        if (const auto* expression = dyn_cast<Expr>(code)) add_type(expression->getType());
        if (const auto* reference = dyn_cast<DeclRefExpr>(code)) named_.insert(reference->getDecl());
        if (const auto* member = dyn_cast<MemberExpr>(code)) named_.insert(member->getMemberDecl());
        if (const auto* building = dyn_cast<CXXConstructExpr>(code)) named_.insert(building->getConstructor());
        if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(code)) add_type(size->getTypeOfArgument());
        if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(code)) add_code(argument->getExpr());
        for (const Stmt* child : code->children()) add_names(child);
    }

    const ASTContext& context_;
    llvm::SetVector<const Decl*> named_;
};

} // namespace assay::generator
