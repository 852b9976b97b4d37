// Tells the front end where a pointer came from: a constant, a mutable member, or an array within a global.
#pragma once

#include "marks.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

namespace assay {

class PointerMarks {
public:
    explicit PointerMarks(clang::ASTContext& context) : context_(context) {}

    // `may_be_folded` says that clang can still be asked to evaluate the code while it compiles.
    void mark_below(clang::Stmt* parent, bool may_be_folded) {
        using namespace clang;
        if (parent == nullptr || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr>(parent) ||
            made_.contains(parent))
            return;
        // A default is shared by all who use it, constant expressions too.
        if (Expr* given = default_in(parent); given != nullptr && made_.insert(parent).second)
            return mark_below(given, true);
        const auto* cast = dyn_cast<ImplicitCastExpr>(parent);
        const bool only_reads = cast != nullptr && cast->getCastKind() == CK_LValueToRValue;
        for (Stmt*& child : parent->children()) {
            if (is_lambda_body(parent, child) || is_static_initialiser(parent, child)) continue;
            mark_below(child, may_be_folded);
            if (auto* expression = dyn_cast_or_null<Expr>(child))
                child = only_reads ? read_from_memory(expression, may_be_folded) : marked(expression, may_be_folded);
        }
    }

    // A constant initialiser becomes data, in which no call can stand.
    void annotate(clang::VarDecl& variable) {
        if (!variable.hasGlobalStorage() || !variable.hasInit() || variable.getInit()->isValueDependent()) return;
        const clang::QualType type = variable.getType();
        if (const clang::APValue* value = variable.hasConstantInitialization() ? variable.evaluateValue() : nullptr) {
            annotate_pointers(variable, *value, type, 0);
        } else if (!variable.isStaticLocal() && type.isConstant(context_) && passes_constness_on(type, 0)) {
            variable.addAttr(clang::AnnotateAttr::CreateImplicit(context_, marks::settled, nullptr, 0));
        }
    }

private:
    static constexpr unsigned deepest_type = 12;
    static constexpr std::array<llvm::StringRef, 6> containers{"basic_string", "vector",        "map",
                                                               "set",          "unordered_map", "unordered_set"};

    static clang::Expr* default_in(clang::Stmt* statement) {
        if (auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(statement)) return argument->getExpr();
        auto* initialiser = llvm::dyn_cast<clang::CXXDefaultInitExpr>(statement);
        return initialiser != nullptr ? initialiser->getExpr() : nullptr;
    }

    // Clang would put a constant pointer's value in place of its name.
    clang::Expr* read_from_memory(clang::Expr* place, bool may_be_folded) {
        using namespace clang;
        auto* name = dyn_cast<DeclRefExpr>(place->IgnoreParens());
        auto* variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
        if (variable == nullptr || isa<ParmVarDecl>(variable) || !variable->hasInit() ||
            !variable->getType()->isObjectPointerType() || !variable->getType().isConstQualified())
            return place;
        if (name->isNonOdrUse() != NOUR_None) {
            if (!variable->isFileVarDecl() || variable->isStaticDataMember() ||
                context_.getSourceManager().isInSystemHeader(variable->getLocation()))
                return place;
            place =
                DeclRefExpr::Create(context_, {}, {}, variable, false, name->getLocation(), name->getType(), VK_LValue);
        }
        return rebound(marks::unfolded, place, may_be_folded);
    }

    static bool is_lambda_body(const clang::Stmt* parent, const clang::Stmt* child) {
        const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(parent);
        return lambda != nullptr && lambda->getBody() == child;
    }

    static bool is_static_initialiser(const clang::Stmt* parent, const clang::Stmt* child) {
        const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(parent);
        return declarations != nullptr && llvm::any_of(declarations->decls(), [&](const clang::Decl* each) {
                   const auto* variable = llvm::dyn_cast<clang::VarDecl>(each);
                   return variable != nullptr && variable->getInit() == child &&
                          (variable->isConstexpr() ||
                           (variable->hasGlobalStorage() && variable->hasConstantInitialization()));
               });
    }

    // The library's code gets no marks, so its writes to a mutable member would look like writes to a constant.
    bool has_library_mutable(clang::QualType type) const {
        const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        if (record == nullptr || !record->hasDefinition() || !record->hasMutableFields()) return false;
        const auto in_field = [&](const clang::FieldDecl* field) {
            return field->isMutable() ? context_.getSourceManager().isInSystemHeader(field->getLocation())
                                      : has_library_mutable(field->getType());
        };
        return llvm::any_of(record->fields(), in_field) ||
               llvm::any_of(record->bases(), [&](const auto& base) { return has_library_mutable(base.getType()); });
    }

    // Whether all that a constant of this type leads to is constant too.
    static bool passes_constness_on(clang::QualType type, unsigned depth) {
        using namespace clang;
        const Type* element = type->getBaseElementTypeUnsafe();
        const CXXRecordDecl* record = element->getAsCXXRecordDecl();
        if (record == nullptr) return !element->isPointerType() && !element->isReferenceType();
        if (!record->hasDefinition() || ++depth > deepest_type) return false;
        const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
        if (instance != nullptr && instance->isInStdNamespace() && llvm::is_contained(containers, record->getName())) {
            return llvm::all_of(instance->getTemplateArgs().asArray(), [&](const TemplateArgument& each) {
                return passes_constness_on(each.getAsType(), depth);
            });
        }
        const auto passes_on = [&](const FieldDecl* field) {
            return !field->isMutable() && passes_constness_on(field->getType(), depth);
        };
        return llvm::all_of(record->fields(), passes_on) && llvm::all_of(record->bases(), [&](const auto& base) {
                   return passes_constness_on(base.getType(), depth);
               });
    }

    bool is_constant(clang::QualType type) const { return type.isConstant(context_) && !has_library_mutable(type); }

    // Empty for an lvalue that needs no mark.
    std::string_view mark_of(const clang::Expr* place) const {
        using namespace clang;
        if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(place)) return mark_of(argument->getExpr());
        if (const auto* name = dyn_cast<DeclRefExpr>(place)) {
            const auto* binding = dyn_cast<BindingDecl>(name->getDecl());
            if (binding != nullptr && binding->getBinding() != nullptr) return mark_of(binding->getBinding());
            const auto* variable = dyn_cast<VarDecl>(name->getDecl());
            const bool needs_mark = variable != nullptr && name->isNonOdrUse() == NOUR_None &&
                                    !variable->isConstexpr() && is_constant(variable->getType());
            if (needs_mark) return marks::constant;
            const bool names_array =
                variable != nullptr && variable->getType()->isReferenceType() && name->getType()->isArrayType();
            return names_array && !isa<ParmVarDecl>(variable) ? marks::unfolded : "";
        }
        const auto* member = dyn_cast<MemberExpr>(place);
        if (member == nullptr || member->isNonOdrUse() != NOUR_None) return "";
        const auto* field = dyn_cast<FieldDecl>(member->getMemberDecl());
        if (field == nullptr && !isa<VarDecl>(member->getMemberDecl())) return "";
        if (is_constant(member->getMemberDecl()->getType())) return marks::constant;
        if (field != nullptr && field->isMutable()) return marks::changeable;
        Expr::EvalResult address;
        const bool is_in_global = member->getType()->isArrayType() && member->EvaluateAsLValue(address, context_);
        return is_in_global ? marks::unfolded : "";
    }

    clang::Expr* marked(clang::Expr* expression, bool may_be_folded) {
        using namespace clang;
        if (const auto* creation = dyn_cast<CXXNewExpr>(expression)) {
            const bool needs_mark = creation->getNumPlacementArgs() == 0 && is_constant(creation->getAllocatedType());
            return needs_mark ? through(marks::constant, expression, may_be_folded) : expression;
        }
        const auto* member = dyn_cast<MemberExpr>(expression);
        if (member != nullptr && member->getObjectKind() == OK_BitField) {
            // A bit-field has no address, so its object takes the mark.
            if (cast<FieldDecl>(member->getMemberDecl())->isMutable()) {
                Expr* base = member->getBase();
                if (member->isArrow() || base->isLValue()) {
                    cast<MemberExpr>(expression)
                        ->setBase(member->isArrow() ? through(marks::changeable, base, may_be_folded)
                                                    : rebound(marks::changeable, base, may_be_folded));
                }
            }
            return expression;
        }
        if (!expression->isLValue() || expression->getObjectKind() != OK_Ordinary) return expression;
        const std::string_view mark = mark_of(expression);
        return mark.empty() ? expression : rebound(mark, expression, may_be_folded);
    }

    clang::Expr* rebound(std::string_view mark, clang::Expr* place, bool may_be_folded) {
        using namespace clang;
        const SourceLocation at = place->getExprLoc();
        Expr* address = UnaryOperator::Create(context_, place, UO_AddrOf, context_.getPointerType(place->getType()),
                                              VK_PRValue, OK_Ordinary, at, false, {});
        return UnaryOperator::Create(context_, through(mark, address, may_be_folded), UO_Deref, place->getType(),
                                     VK_LValue, OK_Ordinary, at, false, {});
    }

    // `(T*)mark((void*)pointer)`, or `__builtin_is_constant_evaluated() ? pointer : ` that.
    clang::Expr* through(std::string_view mark, clang::Expr* pointer, bool may_be_folded) {
        using namespace clang;
        const SourceLocation at = pointer->getExprLoc();
        const auto converted = [&](Expr* from, QualType to) {
            return CStyleCastExpr::Create(context_, to, VK_PRValue, CK_BitCast, from, nullptr, {},
                                          context_.getTrivialTypeSourceInfo(to, at), at, at);
        };
        const QualType type = pointer->getType();
        Expr* result = converted(call(mark, context_.VoidPtrTy, {converted(pointer, context_.VoidPtrTy)}, at), type);
        if (may_be_folded) {
            Expr* is_folding = call("__builtin_is_constant_evaluated", context_.BoolTy, {}, at);
            result =
                new (context_) ConditionalOperator(is_folding, at, pointer, at, result, type, VK_PRValue, OK_Ordinary);
        }
        made_.insert(result);
        return result;
    }

    clang::Expr* call(std::string_view name, clang::QualType result, llvm::ArrayRef<clang::Expr*> arguments,
                      clang::SourceLocation at) {
        using namespace clang;
        FunctionDecl*& function = functions_[name];
        if (function == nullptr) {
            const llvm::SmallVector<QualType> types(arguments.size(), context_.VoidPtrTy);
            IdentifierInfo& identifier = context_.Idents.get(name);
            function = FunctionDecl::Create(context_, context_.getTranslationUnitDecl(), {}, {}, &identifier,
                                            context_.getFunctionType(result, types, {}), nullptr, SC_Extern);
            if (arguments.empty()) {
                function->addAttr(BuiltinAttr::CreateImplicit(context_, identifier.getBuiltinID()));
            } else {
                function->setParams(
                    ParmVarDecl::Create(context_, function, {}, {}, nullptr, types.front(), nullptr, SC_None, nullptr));
                function->addAttr(AsmLabelAttr::CreateImplicit(context_, name, true));
            }
            function->addAttr(NoThrowAttr::CreateImplicit(context_));
        }
        Expr* callee = DeclRefExpr::Create(context_, {}, {}, function, false, at, function->getType(), VK_LValue);
        callee = ImplicitCastExpr::Create(context_, context_.getPointerType(function->getType()),
                                          CK_FunctionToPointerDecay, callee, nullptr, VK_PRValue, {});
        return CallExpr::Create(context_, callee, arguments, result, VK_PRValue, at, {});
    }

    std::int64_t size_of(clang::QualType type) const { return context_.getTypeSizeInChars(type).getQuantity(); }

    void annotate_pointers(clang::VarDecl& variable, const clang::APValue& value, clang::QualType type,
                           std::int64_t offset) {
        using namespace clang;
        if (value.isLValue()) return annotate_pointer(variable, value, offset);
        if (const ArrayType* array = value.isArray() ? context_.getAsArrayType(type) : nullptr) {
            const QualType element = array->getElementType();
            for (unsigned index = 0; index < value.getArrayInitializedElts(); ++index)
                annotate_pointers(variable, value.getArrayInitializedElt(index), element,
                                  offset + index * size_of(element));
        }
        if (!value.isStruct()) return;
        const RecordDecl* record = type->getAsRecordDecl();
        const ASTRecordLayout& layout = context_.getASTRecordLayout(record);
        for (unsigned index = 0; index < value.getStructNumBases(); ++index) {
            const QualType base = cast<CXXRecordDecl>(record)->bases_begin()[index].getType();
            annotate_pointers(variable, value.getStructBase(index), base,
                              offset + layout.getBaseClassOffset(base->getAsCXXRecordDecl()).getQuantity());
        }
        for (const FieldDecl* field : record->fields()) {
            annotate_pointers(variable, value.getStructField(field->getFieldIndex()), field->getType(),
                              offset + std::int64_t(layout.getFieldOffset(field->getFieldIndex()) / 8));
        }
    }

    void annotate_pointer(clang::VarDecl& variable, const clang::APValue& pointer, std::int64_t offset) {
        using namespace clang;
        if (!pointer.getLValueBase() || !pointer.hasLValuePath()) return;
        QualType type = pointer.getLValueBase().getType();
        // The member array that the path ends in, and how far into it.
        std::int64_t array_size = 0;
        std::int64_t distance = 0;
        bool is_in_member = false;
        for (const APValue::LValuePathEntry entry : pointer.getLValuePath()) {
            if (const ArrayType* array = context_.getAsArrayType(type)) {
                if (array_size == 0 && is_in_member && isa<ConstantArrayType>(array)) array_size = size_of(type);
                type = array->getElementType();
                distance += std::int64_t(entry.getAsArrayIndex()) * size_of(type);
            } else if (type->isRecordType()) {
                const Decl* part = entry.getAsBaseOrMember().getPointer();
                type = isa<FieldDecl>(part) ? cast<FieldDecl>(part)->getType()
                                            : context_.getRecordType(cast<RecordDecl>(part));
                is_in_member = true;
                array_size = distance = 0;
            }
        }
        if (array_size == 0) return;
        const std::string text = std::string(marks::array) + std::to_string(offset) + ' ' + std::to_string(distance) +
                                 ' ' + std::to_string(array_size);
        variable.addAttr(AnnotateAttr::CreateImplicit(context_, text, nullptr, 0));
    }

    clang::ASTContext& context_;
    std::map<std::string_view, clang::FunctionDecl*> functions_;
    // Instantiations share the nodes that do not depend on their arguments.
    llvm::DenseSet<const clang::Stmt*> made_;
};

} // namespace assay
