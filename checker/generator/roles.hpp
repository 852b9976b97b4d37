// What a list of parameters or members says by convention: which pointer has a length or an end, and which is freed.
#pragma once

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace assay::generator {

using namespace clang;

// A parameter or a member.
struct Slot {
    std::string name;
    QualType type;
    // Null for a member, and for a parameter of a function without a body.
    const ParmVarDecl* parameter = nullptr;

    enum class Role : std::uint8_t { alone, start, length, end };
    Role role = Role::alone;
    // For a start, the slot of its length or end.
    std::size_t limit = 0;
};

inline std::vector<Slot> slots_of(const FunctionDecl& function) {
    const FunctionDecl* definition = function.getDefinition();
    std::vector<Slot> slots;
    slots.reserve(function.getNumParams());
    for (const ParmVarDecl* parameter : (definition != nullptr ? definition : &function)->parameters())
        slots.push_back({parameter->getNameAsString(), parameter->getType(), parameter});
    return slots;
}

// How a function uses one of its pointers, with the functions that it passes it to.
class Uses {
public:
    explicit Uses(const ParmVarDecl* parameter, unsigned depth = 0) : parameter_(parameter), depth_(depth) {
        const auto* function =
            dyn_cast_or_null<FunctionDecl>(parameter != nullptr ? parameter->getDeclContext() : nullptr);
        if (function == nullptr || !function->hasBody()) return;
        walk(function->getBody());
        if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
            for (const CXXCtorInitializer* initialiser : constructor->inits()) walk(initialiser->getInit());
        }
    }

    bool reach_only_one_object() const { return all_ != 0 && all_ == of_one_object_; }
    // By can_read or can_write without a count.
    bool is_tested_alone() const { return is_tested_alone_; }
    // Empty unless it is freed.
    const std::string& allocator() const { return allocator_; }

private:
    bool is_it(const Expr* expression) const {
        const auto* reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenCasts());
        return reference != nullptr && reference->getDecl() == parameter_;
    }

    void note_call(const CallExpr& call) {
        const FunctionDecl* callee = call.getDirectCallee();
        for (unsigned index = 0; callee != nullptr && index < std::min(call.getNumArgs(), callee->getNumParams());
             ++index) {
            if (!is_it(call.getArg(index))) continue;
            const std::string name = callee->getQualifiedNameAsString();
            if (name == "free") {
                allocator_ = "__builtin_malloc";
            } else if (name == "assay::can_read" || name == "assay::can_write") {
                is_tested_alone_ = isa<CXXDefaultArgExpr>(call.getArg(1));
                of_one_object_ += is_tested_alone_ ? 1 : 0;
            } else if (depth_ < deepest_call && callee->hasBody()) {
                const Uses within(callee->getDefinition()->getParamDecl(index), depth_ + 1);
                if (allocator_.empty()) allocator_ = within.allocator_;
                of_one_object_ += within.reach_only_one_object() ? 1 : 0;
            }
        }
    }

    void walk(const Stmt* statement) {
        if (statement == nullptr) return;
        if (const auto* reference = dyn_cast<DeclRefExpr>(statement)) {
            all_ += is_it(reference) ? 1 : 0;
        } else if (const auto* unary = dyn_cast<UnaryOperator>(statement)) {
            const Expr* operand = unary->getSubExpr()->IgnoreParenImpCasts();
            of_one_object_ += unary->getOpcode() == UO_Deref && isa<DeclRefExpr>(operand) && is_it(operand) ? 1 : 0;
        } else if (const auto* member = dyn_cast<MemberExpr>(statement)) {
            of_one_object_ += is_it(member->getBase()) ? 1 : 0;
        } else if (const auto* binary = dyn_cast<BinaryOperator>(statement)) {
            of_one_object_ += binary->isEqualityOp() && (is_it(binary->getLHS()) || is_it(binary->getRHS())) ? 1 : 0;
        } else if (const auto* cast = dyn_cast<ImplicitCastExpr>(statement)) {
            of_one_object_ += cast->getCastKind() == CK_PointerToBoolean && is_it(cast->getSubExpr()) ? 1 : 0;
        } else if (const auto* deletion = dyn_cast<CXXDeleteExpr>(statement)) {
            if (!deletion->isArrayForm() && is_it(deletion->getArgument())) allocator_ = "::operator new";
        } else if (const auto* call = dyn_cast<CallExpr>(statement)) {
            note_call(*call);
        }
        for (const Stmt* child : statement->children()) walk(child);
    }

    static constexpr unsigned deepest_call = 2;

    const ParmVarDecl* parameter_;
    unsigned depth_;
    unsigned all_ = 0;
    unsigned of_one_object_ = 0;
    bool is_tested_alone_ = false;
    std::string allocator_;
};

// What a pointer leads to, or a vector's or a string's iterator, which holds nothing but one. Else null.
inline QualType element_of(QualType type) {
    const auto* iterator = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (iterator != nullptr && iterator->getName() == "__normal_iterator")
        type = iterator->getTemplateArgs()[0].getAsType();
    return type->isPointerType() && !type->isFunctionPointerType() ? type->getPointeeType() : QualType();
}

inline bool is_size_type(QualType type) {
    const auto* alias = type->getAs<TypedefType>();
    return alias != nullptr && (alias->getDecl()->getName() == "size_t" || is_size_type(alias->desugar()));
}

// Whether the pattern matches a whole word of a name in snake_case or camelCase.
inline bool has_word(const std::string& name, const std::string& pattern) {
    return llvm::Regex("(^|_)(" + pattern + ")($|[_0-9])").match(llvm::convertToSnakeFromCamelCase(name));
}

inline bool is_length(const Slot& slot) {
    if (!slot.type->isIntegerType() || slot.type->isBooleanType() || slot.type->isEnumeralType()) return false;
    if (has_word(slot.name, "i|j|k|at|idx|index|offset|pos|position|seed|shift|align|alignment|stride|step|bits?"))
        return false;
    return has_word(slot.name,
                    "n|nb|cb|num|count|cnt|cap|capacity|n(memb|elems?|items|words)|[a-z]*(len|length|size|sz|bytes)") ||
           (is_size_type(slot.type) && !has_word(slot.name, "v|x|val|value|amount|hash|key"));
}

inline bool is_range(const Slot& first, const Slot& second, const ASTContext& context) {
    return !element_of(second.type).isNull() && has_word(second.name, "[a-z]?end(ptr)?|last|stop|limit") &&
           context.hasSameUnqualifiedType(first.type.getNonReferenceType(), second.type);
}

// A length covers the pointers to like things that stand right before it, as in memcpy.
inline void give_length(std::vector<Slot>& slots, std::size_t length, const ASTContext& context) {
    for (std::size_t index = length; index-- > 0;) {
        Slot& slot = slots[index];
        if (!slot.type->isPointerType() || slot.type->isFunctionPointerType() || slot.role != Slot::Role::alone) return;
        const QualType element = slot.type->getPointeeType();
        const bool is_plain = element->isVoidType() || element->isArithmeticType();
        const bool is_nearest = index + 1 == length;
        const bool is_alike = context.hasSameUnqualifiedType(element, slots[length - 1].type->getPointeeType()) ||
                              (is_plain && !context.hasSameUnqualifiedType(element, context.CharTy));
        const Uses uses(slot.parameter);
        const bool is_sure = is_nearest && is_plain && is_size_type(slots[length].type) && !is_size_type(element) &&
                             !uses.is_tested_alone();
        if (!is_alike || (!is_sure && uses.reach_only_one_object())) return;
        slot.role = Slot::Role::start;
        slot.limit = length;
        slots[length].role = Slot::Role::length;
    }
}

inline void find_roles(std::vector<Slot>& slots, const ASTContext& context) {
    for (std::size_t index = 1; index < slots.size(); ++index) {
        Slot& before = slots[index - 1];
        if (before.role != Slot::Role::alone) continue;
        if (before.type->isPointerType() && is_length(slots[index])) {
            give_length(slots, index, context);
        } else if (is_range(before, slots[index], context)) {
            before.role = Slot::Role::start;
            before.limit = index;
            slots[index].role = Slot::Role::end;
        }
    }
}

} // namespace assay::generator
