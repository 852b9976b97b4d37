// How generated code names the program's types and functions.
#pragma once

#include "shape.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/QualTypeNames.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

namespace assay::generator {

using namespace clang;

inline std::string mark_for(llvm::StringRef text) { return llvm::utohexstr(llvm::xxh3_64bits(text) >> 16, true); }

// A lambda's name has its file's name, but not its folder's.
struct FileNames final : PrintingCallbacks {
    std::string remapPath(llvm::StringRef path) const override { return llvm::sys::path::filename(path).str(); }
};

inline PrintingPolicy policy_of(const ASTContext& context) {
    static const FileNames file_names;
    PrintingPolicy policy = context.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    policy.Callbacks = &file_names;
    return policy;
}

inline std::string shown(QualType type, const ASTContext& context) { return type.getAsString(policy_of(context)); }

// With its template arguments.
inline std::string name_of(const NamedDecl& declaration, bool is_qualified = true) {
    std::string name;
    llvm::raw_string_ostream out(name);
    declaration.getNameForDiagnostic(out, policy_of(declaration.getASTContext()), is_qualified);
    return name;
}

class Spelling {
public:
    virtual ~Spelling() = default;
    // One that a `*` or a declared name may follow.
    virtual std::string type(QualType type) = 0;
    // As a Recipe's code. A member function's object is the first argument.
    virtual std::string call(FunctionDecl& function) = 0;
};

// Declares a name for each in the syntax tree. That reaches what no source text can: private members, hidden friends,
// local and unnamed types, and one overload among several.
class DeclaredNames final : public Spelling {
public:
    explicit DeclaredNames(CompilerInstance& compiler) : compiler_(compiler), context_(compiler.getASTContext()) {}

    std::string type(QualType type) override {
        type = type.getCanonicalType();
        std::string& name = names_[type.getAsOpaquePtr()];
        if (!name.empty()) return name;
        auto* alias =
            TypedefDecl::Create(context_, context_.getTranslationUnitDecl(), {}, {},
                                new_name("assay_type_", type.getAsString()), context_.getTrivialTypeSourceInfo(type));
        return name = declare(*alias);
    }

    std::string call(FunctionDecl& function) override {
        const auto* method = dyn_cast<CXXMethodDecl>(&function);
        const bool has_object = method != nullptr && method->isImplicitObjectMemberFunction();
        std::string& name = names_[&function];
        if (name.empty()) name = declare_pointer(function, has_object ? method->getParent() : nullptr);
        return has_object ? "($0.*" + name + ")($+)" : name + "($*)";
    }

private:
    // It does not depend on what else is checked, so that cached results stay valid.
    IdentifierInfo* new_name(const char* stem, const std::string& description) {
        std::string name = stem + mark_for(description);
        while (!taken_.insert(name).second) name += '_';
        return &context_.Idents.get(name);
    }

    std::string declare(NamedDecl& declaration) {
        declaration.setImplicit();
        compiler_.getSema().PushOnScopeChains(&declaration, compiler_.getSema().TUScope);
        return declaration.getNameAsString();
    }

    std::string declare_pointer(FunctionDecl& function, const CXXRecordDecl* owner) {
        const SourceLocation place = function.getLocation();
        compiler_.getSema().MarkFunctionReferenced(place, &function);
        const QualType type = owner != nullptr
                                  ? context_.getMemberPointerType(function.getType(), owner->getTypeForDecl())
                                  : context_.getPointerType(function.getType());
        const bool is_value = owner != nullptr || !context_.getLangOpts().CPlusPlus;
        auto* named = DeclRefExpr::Create(context_, {}, {}, &function, false, place, function.getType(),
                                          is_value ? VK_PRValue : VK_LValue);
        auto* pointer =
            VarDecl::Create(context_, context_.getTranslationUnitDecl(), place, place,
                            new_name("assay_function_", name_of(function) + type.getAsString()), type.withConst(),
                            context_.getTrivialTypeSourceInfo(type.withConst()), SC_Static);
        pointer->setInit(
            UnaryOperator::Create(context_, named, UO_AddrOf, type, VK_PRValue, OK_Ordinary, place, false, {}));
        pointer->addAttr(NoDebugAttr::CreateImplicit(context_));
        std::string name = declare(*pointer);
        compiler_.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(pointer));
        return name;
    }

    CompilerInstance& compiler_;
    ASTContext& context_;
    std::map<const void*, std::string> names_;
    llvm::StringSet<> taken_;
};

// As a person would write them, for a harness that is kept.
class WrittenNames final : public Spelling {
public:
    explicit WrittenNames(ASTContext& context) : context_(context) {}

    std::string type(QualType type) override {
        const std::string name = context_.getLangOpts().CPlusPlus
                                     ? TypeName::getFullyQualifiedName(type, context_, policy_of(context_), true)
                                     : shown(type, context_);
        return name.find_first_of("([,") == std::string::npos ? name : "__typeof__(" + name + ")";
    }

    std::string call(FunctionDecl& function) override {
        const auto* method = dyn_cast<CXXMethodDecl>(&function);
        if (const auto* conversion = dyn_cast<CXXConversionDecl>(&function))
            return "$0.operator " + type(conversion->getConversionType()) + "()";
        if (method != nullptr && method->isImplicitObjectMemberFunction())
            return "$0." + name_of(function, false) + "($+)";
        // Only its arguments can find a friend that is declared nowhere else.
        if (function.getFriendObjectKind() != Decl::FOK_None || !context_.getLangOpts().CPlusPlus)
            return function.getNameAsString() + "($*)";
        return "::" + name_of(function) + "($*)";
    }

    // Clang prints a type that has no name as its place in the source.
    static bool can_compile(const std::string& code) {
        return !llvm::Regex(R"(\((lambda|unnamed [a-z]+|anonymous [a-z]+) at )").match(code);
    }

private:
    ASTContext& context_;
};

} // namespace assay::generator
