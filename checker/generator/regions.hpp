// Which types may alias, and where an object holds others.
#pragma once

#include "shape.hpp"

#include <clang/AST/ASTContext.h>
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

// The bases, members and elements that a caller could pass by themselves.
class RegionFinder {
public:
    RegionFinder(QualType whole, ASTContext& context)
        : context_(context), alignment_(context.getTypeAlignInChars(whole).getQuantity()) {
        add_parts(whole, "", 0);
    }

    std::vector<Region> found;

private:
    // The members of an array's elements are listed only for so many of them.
    static constexpr std::uint64_t most_elements = 16;

    void add(QualType type, const std::string& path, std::uint64_t offset, std::uint64_t count) {
        const std::int64_t alignment = context_.getTypeAlignInChars(type).getQuantity();
        if (alignment <= alignment_ && offset % alignment == 0)
            found.push_back({key_of(type, context_), path, offset, count});
    }

    void add_parts(QualType type, const std::string& path, std::uint64_t offset) {
        if (const ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
            const QualType element = array->getElementType();
            const std::uint64_t size = context_.getTypeSizeInChars(element).getQuantity();
            add(element, path, offset, array->getZExtSize());
            for (std::uint64_t index = 0; index < std::min(array->getZExtSize(), most_elements); ++index)
                add_parts(element, path + '[' + std::to_string(index) + ']', offset + index * size);
        }
        const RecordDecl* record = type->getAsRecordDecl();
        if (record == nullptr || record->isUnion()) return;
        if (const auto* derived = dyn_cast<CXXRecordDecl>(record)) {
            for (const CXXBaseSpecifier& base : derived->bases()) {
                if (base.isVirtual() || base.getAccessSpecifier() != AS_public) continue;
                add(base.getType(), path, offset + offset_of(base, *derived), 0);
                add_parts(base.getType(), path, offset + offset_of(base, *derived));
            }
        }
        for (const FieldDecl* field : record->fields()) {
            const QualType member = field->getType();
            if (field->getAccess() == AS_private || field->getAccess() == AS_protected || field->isBitField() ||
                member.isConstQualified() || member->isReferenceType() || member->isIncompleteType())
                continue;
            const std::string inner = field->isAnonymousStructOrUnion() ? path : path + '.' + field->getNameAsString();
            add(member, inner, offset + offset_of(*field), 0);
            add_parts(member, inner, offset + offset_of(*field));
        }
    }

    ASTContext& context_;
    std::int64_t alignment_;
};

} // namespace assay::generator
