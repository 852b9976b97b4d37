// The shapes of the language's own types.
#pragma once

#include "shaper.hpp"

#include <llvm/ADT/ScopeExit.h>

namespace assay::generator {

inline bool is_word(QualType type) {
    return isa<BuiltinType>(type.getCanonicalType()) && type->isIntegerType() && !type->isBooleanType();
}

inline bool is_narrow_text(QualType element, const ASTContext& context) {
    return context.hasSameUnqualifiedType(element, context.CharTy) || element->isChar8Type();
}

inline bool is_c_string(QualType element, const ASTContext& context) {
    const bool is_wide = element->isWideCharType() || element->isChar16Type() || element->isChar32Type();
    return is_narrow_text(element, context) || (is_wide && element.isConstQualified());
}

inline bool is_only_numbers(const Shape& shape) {
    return shape.kind <= Shape::Kind::alternatives && llvm::all_of(shape.parts, is_only_numbers);
}

inline void Shaper::refuse(QualType type, const std::string& why) const {
    const std::string name = shown(type, context_);
    throw Refusal{"`" + name + "` " + why + "; write " +
                  (context_.getLangOpts().CPlusPlus20 ? "an assay::Generator for it" : "a harness for this function")};
}

inline void Shaper::require_bounds(const std::string& what) const {
    if (!request_.bounds_arguments) throw NeedsBound{what};
}

inline Shape Shaper::blank(Kind kind, QualType type) {
    constexpr unsigned most_shapes = 3000;
    if (++shape_count_ > most_shapes) refuse(type, "is among too many types that this argument leads to");
    Shape shape;
    shape.kind = kind;
    shape.type = spelling_.type(type->isReferenceType() ? context_.VoidPtrTy : plain(type, context_));
    shape.size = context_.getTypeSizeInChars(type->isReferenceType() ? context_.VoidPtrTy : type).getQuantity();
    return shape;
}

inline Shape Shaper::scalar(QualType type) {
    Shape shape = blank(Kind::scalar, type);
    shape.is_signed = type->isSignedIntegerOrEnumerationType();
    shape.bits = type->isRealFloatingType() ? unsigned(shape.size * 8) : context_.getIntWidth(type);
    const auto* enumeration = dyn_cast_or_null<EnumDecl>(type->getAsTagDecl());
    if (enumeration != nullptr && !enumeration->isFixed() && context_.getLangOpts().CPlusPlus) {
        shape.is_signed = enumeration->getNumNegativeBits() != 0;
        shape.bits =
            std::max({enumeration->getNumNegativeBits(), enumeration->getNumPositiveBits() + shape.is_signed, 1U});
    }
    return shape;
}

inline Shape Shaper::words(QualType type, std::uint64_t count, QualType word) {
    Shape shape = blank(Kind::words, type);
    shape.count = count;
    shape.bits = unsigned(context_.getTypeSize(word));
    shape.is_signed = word->isSignedIntegerType();
    return shape;
}

inline Shape Shaper::array(QualType type) {
    const ConstantArrayType* array = context_.getAsConstantArrayType(type);
    if (array == nullptr) refuse(type, "has no fixed length");
    if (is_word(array->getElementType())) return words(type, array->getZExtSize(), array->getElementType());
    Shape shape = blank(Kind::array, type);
    shape.count = array->getZExtSize();
    shape.parts.push_back(shape_of(array->getElementType()));
    return shape;
}

inline Shape Shaper::leading_to(Kind kind, QualType type, QualType target) {
    if (target->isFunctionType()) refuse(type, "leads to a function");
    if (!sema_.isCompleteType({}, target)) refuse(type, "leads to a type that this file does not define");
    Shape shape = blank(kind, type);
    shape.target = spelling_.type(plain(target, context_));
    shape.key = type.isRestrictQualified() ? "" : key_of(target, context_);
    shape.is_writable = !target.isConstQualified();
    return shape;
}

inline QualType or_bytes(QualType target, ASTContext& context) {
    return target->isVoidType() ? context.getQualifiedType(context.UnsignedCharTy, target.getQualifiers()) : target;
}

inline Shape Shaper::referent(QualType type) {
    Shape shape = shape_of(type);
    RegionFinder finder(type, context_);
    shape.regions = std::move(finder.found);
    shape.hidden_keys = std::move(finder.hidden_keys);
    return shape;
}

inline Shape Shaper::pointer(QualType type, QualType target) {
    if (is_c_string(target, context_)) {
        Shape text = sequence(type, target, "a C string");
        text.is_string = text.is_terminated = true;
        return text;
    }
    target = or_bytes(target, context_);
    Shape shape = leading_to(Kind::pointer, type, target);
    try {
        add_objects(shape, target, nullptr);
    } catch (const TooDeep&) {
        shape.parts.clear();
    }
    return shape;
}

inline Shape Shaper::reference(QualType type, const CXXMethodDecl* method) {
    Shape shape = leading_to(Kind::reference, type, type.getNonReferenceType());
    add_objects(shape, type.getNonReferenceType(), method);
    return shape;
}

// Without `what`, the caller fixes its length.
inline Shape Shaper::sequence(QualType type, QualType element, const char* what) {
    element = or_bytes(element, context_);
    Shape shape = leading_to(Kind::sequence, type, element);
    shape.number = ++sequence_count_;
    shape.holds_utf8 = is_narrow_text(element, context_);
    try {
        shape.parts.push_back(referent(element));
    } catch (const TooDeep&) {
        if (what == nullptr) throw;
    }
    if (what != nullptr) require_bounds(what);
    return shape;
}

inline Shape Shaper::shape_of(QualType type) {
    if (type->isReferenceType()) return reference(type);
    if (has_generator(type)) return by_any(type);
    if (type->isPointerType()) return pointer(type, type->getPointeeType());
    if (type->isArrayType()) return array(type);
    if (!sema_.isCompleteType({}, type)) refuse(type, "is not defined in this file");
    if (type->isIntegralOrEnumerationType() || type->isRealFloatingType()) return scalar(type);
    if (type->isRecordType()) return record(type);
    if (type->isNullPtrType()) return built(type, {recipe("nullptr", building(type, ""), {}, "nullptr")});
    const auto* lanes = type->getAs<VectorType>();
    const auto* complex = type->getAs<ComplexType>();
    const auto* atomic = type->getAs<AtomicType>();
    const QualType word = lanes != nullptr     ? lanes->getElementType()
                          : complex != nullptr ? complex->getElementType()
                          : atomic != nullptr  ? atomic->getValueType()
                                               : QualType();
    if (word.isNull() || !(is_word(word) || word->isRealFloatingType()))
        refuse(type, "is of a kind that is not generated");
    return words(type, context_.getTypeSize(type) / context_.getTypeSize(word), word);
}

inline Shape Shaper::record(QualType type) {
    RecordDecl& record = *type->getAsRecordDecl()->getDefinition();
    if (record.hasFlexibleArrayMember()) refuse(type, "ends in an array of no fixed length");
    if (record.getName() == "_IO_FILE" || record.getName() == "__va_list_tag") refuse(type, "belongs to the C library");
    if (const auto level = unsigned(llvm::count(enclosing_, &record)); level != 0) {
        require_bounds("the recursive type `" + shown(plain(type, context_), context_) + "`");
        if (level > request_.depth) throw TooDeep{};
    }
    enclosing_.push_back(&record);
    const auto leave = llvm::make_scope_exit([&] { enclosing_.pop_back(); });
    auto* with_members = dyn_cast<CXXRecordDecl>(&record);
    if (with_members == nullptr || with_members->isAggregate()) return aggregate(type, record);
    if (with_members->isEmpty() && with_members->isTriviallyCopyable()) return blank(Kind::aggregate, type);
    if (record.isInStdNamespace() || name_of(record).starts_with("std::")) return from_library(type, *with_members);
    return constructed(type, *with_members);
}

inline Shape Shaper::aggregate(QualType type, const RecordDecl& record) {
    Shape shape = blank(Kind::aggregate, type);
    add_members(shape, record);
    if (record.isUnion() && !shape.parts.empty()) shape.kind = Kind::alternatives;
    if (record.isUnion() && is_only_numbers(shape)) shape = words(type, shape.size, context_.UnsignedCharTy);
    // Only a bit-field needs its type, which has no name.
    if (record.isAnonymousStructOrUnion() && llvm::none_of(shape.parts, std::mem_fn(&Shape::is_bit_field)))
        shape.type = "char";
    return shape;
}

inline void Shaper::add_members(Shape& whole, const RecordDecl& record) {
    if (const auto* derived = dyn_cast<CXXRecordDecl>(&record)) {
        for (const CXXBaseSpecifier& base : derived->bases())
            whole.parts.emplace_back(shape_of(base.getType())).offset = offset_of(base, *derived);
    }
    std::vector<const FieldDecl*> fields;
    std::vector<Slot> slots;
    for (const FieldDecl* field : record.fields()) {
        if (field->isUnnamedBitField()) continue;
        fields.push_back(field);
        slots.push_back({field->getNameAsString(), field->getType()});
    }
    if (!record.isUnion()) find_roles(slots, context_);
    std::vector<Shape> members = shapes_of(std::move(slots), false);
    for (const auto& [field, member] : llvm::zip(fields, members)) {
        if (field->isBitField()) {
            member.is_bit_field = true;
            member.bits = std::min(member.bits, field->getBitWidthValue(context_));
        } else if (record.isAnonymousStructOrUnion() || field->getAccess() == AS_private || member.name.empty() ||
                   field->getType().hasQualifiers() || field->getType()->isReferenceType() ||
                   field->getType().isConstant(context_)) {
            member.offset = offset_of(*field);
        }
        whole.parts.push_back(std::move(member));
    }
}

// `sequences` has the number of the first sequence for each length or end.
inline Shape Shaper::shape_in_role(const std::vector<Slot>& slots, std::size_t index,
                                   std::map<std::size_t, unsigned>& sequences) {
    const Slot& slot = slots[index];
    if (slot.role == Slot::Role::length || slot.role == Slot::Role::end) {
        Shape limit = blank(slot.role == Slot::Role::end ? Kind::end : Kind::length, slot.type);
        limit.number = sequences.at(index);
        if (limit.kind == Kind::end)
            limit.target = spelling_.type(plain(or_bytes(element_of(slot.type), context_), context_));
        return limit;
    }
    if (slot.role == Slot::Role::start) {
        const QualType type = slot.type.getNonReferenceType();
        const bool has_length = slots[slot.limit].role == Slot::Role::length;
        Shape start = sequence(type, element_of(type), has_length ? "a pointer with a length" : "a range");
        start.is_null_if_empty = true;
        const auto [first, is_first] = sequences.try_emplace(slot.limit, start.number);
        if (!is_first) start.as_long_as = first->second;
        if (!slot.type->isReferenceType()) return start;
        Shape cursor = leading_to(Kind::reference, slot.type, type);
        cursor.key.clear();
        cursor.trusted = "that no other argument leads to the variable `" + slot.name + "`";
        cursor.parts.push_back(std::move(start));
        return cursor;
    }
    // A parameter that is written as `int cells[4]` is taken at its word.
    const QualType written = slot.parameter != nullptr ? slot.parameter->getOriginalType() : slot.type;
    if (slot.type->isPointerType() && written->isConstantArrayType()) {
        Shape cells = sequence(slot.type, slot.type->getPointeeType(), nullptr);
        cells.count = context_.getAsConstantArrayType(written)->getZExtSize();
        cells.holds_utf8 = false;
        return cells;
    }
    Shape shape = shape_of(slot.type);
    if (shape.kind == Kind::pointer) shape.allocator = Uses(slot.parameter).allocator();
    return shape;
}

inline std::vector<Shape> Shaper::shapes_of(std::vector<Slot> slots, bool are_parameters) {
    if (are_parameters) find_roles(slots, context_);
    std::vector<Shape> shapes;
    std::map<std::size_t, unsigned> sequences;
    for (const auto& [index, slot] : llvm::enumerate(slots)) {
        if (enclosing_.empty()) argument_ = slot.name;
        Shape& shape = shapes.emplace_back(shape_in_role(slots, index, sequences));
        shape.name = slot.name;
        if (!context_.getLangOpts().CPlusPlus || !are_parameters) continue;
        if (slot.type->isReferenceType()) shape.passed_as = spelling_.type(slot.type);
        if (slot.type->isRecordType()) shape.passed_as = shape.type + "&&";
    }
    return shapes;
}

} // namespace assay::generator
