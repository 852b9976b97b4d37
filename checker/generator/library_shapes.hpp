// The shapes of the standard library's types. Unlike any<T>(), these can hold pointers and need no C++20.
#pragma once

#include "class_shapes.hpp"

namespace assay::generator {

// Each form is a constructor's arguments as code, and the types of the values that the code names.
inline Shape Shaper::from_forms(QualType type,
                                const std::vector<std::pair<std::string, std::vector<QualType>>>& forms) {
    std::vector<Recipe> recipes;
    bool is_cut = false;
    for (const auto& [arguments, types] : forms) {
        std::vector<Slot> slots;
        slots.reserve(types.size());
        for (const QualType each : types) slots.push_back({"", each.getCanonicalType()});
        try {
            recipes.push_back(recipe(type->getAsRecordDecl()->getNameAsString(), building(type, arguments),
                                     shapes_of(std::move(slots), true), key_of(type, context_) + arguments));
        } catch (const TooDeep&) {
            is_cut = true;
        }
    }
    if (recipes.empty()) throw TooDeep{};
    if (is_cut) recipes.front().code += "; __assay_bound(assay_most_depth)";
    return built(type, std::move(recipes));
}

// A view of an array, or a container that is filled from one.
inline Shape Shaper::from_sequence(QualType type, const ClassTemplateSpecializationDecl& library) {
    const llvm::StringRef name = library.getName();
    const QualType element = library.getTemplateArgs()[0].getAsType();
    const bool is_view = name == "span" || name == "basic_string_view";
    const bool is_text = name.starts_with("basic_string");
    const std::uint64_t extent =
        name == "span" ? library.getTemplateArgs()[1].getAsIntegral().getZExtValue() : UINT64_MAX;
    const char* what = extent != UINT64_MAX ? nullptr : is_text ? "a string" : is_view ? "a span" : "a container";
    Shape start = sequence(context_.getPointerType(element), element, what);
    if (extent != UINT64_MAX) start.count = extent;
    start.is_string = is_text;
    start.is_null_if_empty = is_view;
    Shape length = blank(Kind::length, context_.getSizeType());
    length.number = start.number;
    length.is_hidden = true;
    const std::string key = is_view ? start.key : std::exchange(start.key, "");
    const char* arguments = is_view || is_text ? "$0, $1"
                            : element.isTriviallyCopyableType(context_)
                                ? "$0, $0 + $1"
                                : "::std::make_move_iterator($0), ::std::make_move_iterator($0 + $1)";
    Shape shape = built(type, {recipe("", building(type, arguments), {start, length}, key_of(type, context_))});
    if (is_view) shape.owned_keys.clear();
    if (name == "basic_string" || (name == "vector" && !element->isBooleanType())) shape.data_key = key;
    return shape;
}

inline Shape Shaper::from_library(QualType type, const CXXRecordDecl& record) {
    const auto* library = dyn_cast<ClassTemplateSpecializationDecl>(&record);
    const auto is = [&](auto... names) { return library != nullptr && (... || (library->getName() == names)); };
    if (is("span", "basic_string_view", "basic_string", "vector", "deque", "list"))
        return from_sequence(type, *library);
    const std::vector<QualType> held =
        library != nullptr ? type_arguments(library->getTemplateArgs().asArray()) : std::vector<QualType>();
    if (is("allocator")) return from_forms(type, {{"", {}}});
    if (is("initializer_list")) return aggregate(type, record);
    if (is("pair", "tuple")) return from_forms(type, {{"$*", held}});
    if (is("optional")) return from_forms(type, {{"", {}}, {"::std::in_place, $0", held}});
    if (is("atomic", "duration")) return from_forms(type, {{"$0", {held[0]}}});
    if (is("time_point")) return from_forms(type, {{"$0", {held[1]}}});
    if (is("complex")) return from_forms(type, {{"$*", {held[0], held[0]}}});
    if (is("bitset") && library->getTemplateArgs()[0].getAsIntegral() <= 64)
        return from_forms(type, {{"$0", {context_.UnsignedLongLongTy}}});
    if (is("reference_wrapper", "back_insert_iterator"))
        return from_forms(type, {{"$0", {context_.getLValueReferenceType(held[0])}}});
    if (is("variant")) {
        std::vector<std::pair<std::string, std::vector<QualType>>> forms;
        forms.reserve(held.size());
        for (const QualType each : held)
            forms.push_back({"::std::in_place_index<" + std::to_string(forms.size()) + ">, $0", {each}});
        return from_forms(type, forms);
    }
    if (is("shared_ptr") || (is("unique_ptr") && shown(held[1], context_).starts_with("std::default_delete<"))) {
        const CXXRecordDecl* owned = sema_.isCompleteType({}, held[0]) ? held[0]->getAsCXXRecordDecl() : nullptr;
        if (held[0]->isArrayType() || (owned != nullptr && owned->isPolymorphic() && !owned->isEffectivelyFinal()))
            refuse(type, "may own more than one kind of thing");
        Shape owner = from_forms(type, {{"", {}}, {"new " + spelling_.type(held[0]) + "($0)", {held[0]}}});
        if (is("shared_ptr")) owner.trusted = "that each std::shared_ptr is the only owner of its object";
        return owner;
    }
    if (!is("map", "set", "unordered_map", "unordered_set") || !context_.getLangOpts().CPlusPlus20)
        refuse(type, "is not among the library types that are generated");
    require_bounds("a container");
    return by_any(type);
}

} // namespace assay::generator
