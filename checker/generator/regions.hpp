// Which types may alias, and where an object holds others.
#pragma once

#include "shape.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>

namespace assay::generator {

using namespace clang;

inline QualType plain(QualType type, ASTContext& context) {
    Qualifiers dropped;
    return context.getUnqualifiedArrayType(type, dropped);
}

// All kinds of byte may alias, and so may the signed and the unsigned form of an integer.
inline std::string key_of(QualType type, ASTContext& context) {
    type = plain(type.getCanonicalType(), context);
    if (type->isVoidType() || type->isCharType() || type->isStdByteType()) return byte_key;
    if (isa<BuiltinType>(type) && type->isSignedIntegerType() && !type->isWideCharType())
        type = context.getCorrespondingUnsignedType(type);
    return type.getAsString();
}

inline std::uint64_t offset_of(const FieldDecl& field) { return field.getASTContext().getFieldOffset(&field) / 8; }

inline std::uint64_t offset_of(const CXXBaseSpecifier& base, const CXXRecordDecl& derived) {
    const ASTRecordLayout& layout = derived.getASTContext().getASTRecordLayout(&derived);
    return layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()).getQuantity();
}

inline std::vector<QualType> type_arguments(llvm::ArrayRef<TemplateArgument> arguments) {
    std::vector<QualType> types;
    for (const TemplateArgument& each : arguments) {
        if (each.getKind() == TemplateArgument::Type) types.push_back(each.getAsType());
        if (each.getKind() == TemplateArgument::Pack) llvm::append_range(types, type_arguments(each.getPackAsArray()));
    }
    return types;
}

// What such a class holds is told by its template arguments, as its members are the library's own.
inline const ClassTemplateSpecializationDecl* as_library_class(const RecordDecl* record) {
    const auto* library = dyn_cast_or_null<ClassTemplateSpecializationDecl>(record);
    const bool is_open = library != nullptr && library->hasDefinition() && library->isAggregate();
    return library != nullptr && library->isInStdNamespace() && !is_open ? library : nullptr;
}

// Adds the key of all that an object leads to or keeps in a library class and, on request, of itself and its parts.
inline void add_keys(QualType type, bool with_itself, ASTContext& context, std::set<std::string>& keys) {
    if (with_itself && !keys.insert(key_of(type, context)).second) return;
    if (type->isPointerType() || type->isReferenceType()) return add_keys(type->getPointeeType(), true, context, keys);
    if (const ArrayType* array = context.getAsArrayType(type))
        return add_keys(array->getElementType(), with_itself, context, keys);
    const RecordDecl* record = type->getAsRecordDecl();
    if (const auto* library = as_library_class(record)) {
        for (const QualType held : type_arguments(library->getTemplateArgs().asArray()))
            add_keys(held, true, context, keys);
        return;
    }
    if (record == nullptr || !record->isCompleteDefinition()) return;
    if (const auto* derived = dyn_cast<CXXRecordDecl>(record)) {
        for (const CXXBaseSpecifier& base : derived->bases()) add_keys(base.getType(), with_itself, context, keys);
    }
    for (const FieldDecl* field : record->fields()) add_keys(field->getType(), with_itself, context, keys);
}

// The bases, members and elements that a caller could pass by themselves.
class RegionFinder {
public:
    RegionFinder(QualType whole, ASTContext& context)
        : context_(context), alignment_(context.getTypeAlignInChars(whole).getQuantity()) {
        add_parts(whole, "", 0);
    }

    std::vector<Region> found;
    // Of the parts that are not listed.
    std::set<std::string> hidden_keys;

private:
    // The members of an array's elements are listed only for so many of them.
    static constexpr std::uint64_t most_elements = 16;

    void add(QualType type, const std::string& path, std::uint64_t offset, std::uint64_t count) {
        const std::int64_t alignment = context_.getTypeAlignInChars(type).getQuantity();
        if (alignment <= alignment_ && offset % alignment == 0)
            found.push_back({key_of(type, context_), path, offset, count});
    }

    void hide(QualType type) { add_keys(type, true, context_, hidden_keys); }

    void add_parts(QualType type, const std::string& path, std::uint64_t offset) {
        if (const ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
            const QualType element = array->getElementType();
            const std::uint64_t size = context_.getTypeSizeInChars(element).getQuantity();
            add(element, path, offset, array->getZExtSize());
            for (std::uint64_t index = 0; index < std::min(array->getZExtSize(), most_elements); ++index)
                add_parts(element, path + '[' + std::to_string(index) + ']', offset + index * size);
            if (array->getZExtSize() > most_elements && !element->isScalarType()) hide(element);
        }
        const RecordDecl* record = type->getAsRecordDecl();
        if (record == nullptr) return;
        const bool is_library_class = as_library_class(record) != nullptr;
        if (const auto* derived = dyn_cast<CXXRecordDecl>(record)) {
            for (const CXXBaseSpecifier& base : derived->bases()) {
                if (!base.isVirtual() && base.getAccessSpecifier() == AS_public) {
                    add(base.getType(), path, offset + offset_of(base, *derived), 0);
                    if (!is_library_class) add_parts(base.getType(), path, offset + offset_of(base, *derived));
                } else if (!is_library_class) {
                    hide(base.getType());
                }
            }
        }
        for (const FieldDecl* field : record->fields()) {
            const QualType member = field->getType();
            if (field->isBitField() || member->isReferenceType() || member->isIncompleteType()) continue;
            if (field->getAccess() == AS_private || field->getAccess() == AS_protected || member.isConstQualified() ||
                record->isUnion()) {
                if (!is_library_class) hide(member);
                continue;
            }
            const std::string inner = field->isAnonymousStructOrUnion() ? path : path + '.' + field->getNameAsString();
            add(member, inner, offset + offset_of(*field), 0);
            add_parts(member, inner, offset + offset_of(*field));
        }
    }

    ASTContext& context_;
    std::int64_t alignment_;
};

} // namespace assay::generator
