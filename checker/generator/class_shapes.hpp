// The shapes of classes that keep an invariant: their objects come from their own code. And the call itself.
#pragma once

#include "language_shapes.hpp"

#include <filesystem>

namespace assay::generator {

inline bool Shaper::has_generator(QualType type) {
    const auto find = [&](const DeclContext& scope, const char* name) {
        return scope.lookup(&context_.Idents.get(name));
    };
    if (!context_.getLangOpts().CPlusPlus20) return false;
    const auto* space = find(*context_.getTranslationUnitDecl(), "assay").find_first<NamespaceDecl>();
    auto* generator = space != nullptr ? find(*space, "Generator").find_first<ClassTemplateDecl>() : nullptr;
    if (generator == nullptr) return false;
    const SourceLocation place = generator->getLocation();
    TemplateArgumentListInfo arguments(place, place);
    arguments.addArgument(sema_.getTrivialTemplateArgumentLoc(TemplateArgument(plain(type, context_)), {}, place));
    return sema_.isCompleteType(place, sema_.CheckTemplateIdType(TemplateName(generator), place, arguments));
}

inline Recipe Shaper::recipe(const std::string& label, const std::string& code, std::vector<Shape> parameters,
                             const std::string& description) {
    const std::string mark = mark_for(description);
    if (const auto found = request_.rejected.find(mark); found != request_.rejected.end())
        throw Refusal{"the code for it does not compile (" + found->second + "); write a harness for this function"};
    return {label, code, std::move(parameters), mark};
}

inline Shape Shaper::built(QualType type, std::vector<Recipe> recipes) {
    Shape shape = blank(Kind::built, type);
    shape.recipes = std::move(recipes);
    add_keys(type, false, context_, shape.owned_keys);
    return shape;
}

inline std::string Shaper::building(QualType type, const std::string& arguments) {
    return "ASSAY_BUILD($@) " + spelling_.type(plain(type, context_)) + "(" + arguments + ")";
}

inline Shape Shaper::by_any(QualType type) {
    const std::string made = "::assay::any<" + spelling_.type(plain(type, context_)) + ">()";
    return built(type, {recipe("", building(type, made), {}, "any " + key_of(type, context_))});
}

inline std::string place_of(const Decl& declaration) {
    const PresumedLoc where = declaration.getASTContext().getSourceManager().getPresumedLoc(declaration.getLocation());
    if (where.isInvalid()) return "";
    return std::filesystem::weakly_canonical(where.getFilename()).string() + std::to_string(where.getLine());
}

// The same in every file that declares it, unless it is local to one.
inline std::string key_of(const FunctionDecl& function) {
    std::string key = name_of(function) + ' ' + function.getType().getCanonicalType().getAsString();
    if (!function.isExternallyVisible() || function.isTemplateInstantiation())
        key += place_of(*function.getFirstDecl());
    return key;
}

// Whether a caller can get a state from it that no other gives.
inline bool is_public_maker(const FunctionDecl& maker) {
    const auto* constructor = dyn_cast<CXXConstructorDecl>(&maker);
    const bool only_copies =
        constructor != nullptr && constructor->isCopyOrMoveConstructor() && !maker.isUserProvided();
    return maker.getAccess() == AS_public && !maker.isDeleted() && !maker.isIneligibleOrNotSelected() && !only_copies;
}

// One that takes an object of the class gives a new state only if there is an old one.
inline bool can_make_first(const FunctionDecl& maker, const CXXRecordDecl& record) {
    const auto is_own = [&](const ParmVarDecl* each) {
        return declaresSameEntity(each->getType().getNonReferenceType()->getAsCXXRecordDecl(), &record);
    };
    return !maker.isTemplated() && !maker.isVariadic() && !maker.isConsteval() &&
           llvm::none_of(maker.parameters(), is_own);
}

// The function, or the instantiations of the template, or else the template.
inline void add_functions(Decl* declaration, std::vector<FunctionDecl*>& functions) {
    if (auto* function = dyn_cast<FunctionDecl>(declaration)) functions.push_back(function);
    if (const auto* pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
        const std::size_t known = functions.size();
        llvm::copy_if(pattern->specializations(), std::back_inserter(functions),
                      [](const FunctionDecl* each) { return each->isDefined(); });
        if (functions.size() == known) functions.push_back(pattern->getTemplatedDecl());
    }
}

inline std::vector<FunctionDecl*> Shaper::public_constructors(CXXRecordDecl& record) {
    std::vector<FunctionDecl*> constructors;
    if (record.isAbstract()) return constructors;
    for (NamedDecl* found : sema_.LookupConstructors(&record)) add_functions(found->getUnderlyingDecl(), constructors);
    std::erase_if(constructors, [](const FunctionDecl* each) { return !is_public_maker(*each); });
    return constructors;
}

// Its static functions that give one, or something like an optional that holds one.
inline std::vector<FunctionDecl*> Shaper::factories(CXXRecordDecl& record) {
    const auto gives_one = [&](QualType result) {
        const CXXRecordDecl* given = result->getAsCXXRecordDecl();
        const auto* holder = dyn_cast_or_null<ClassTemplateSpecializationDecl>(given);
        if (declaresSameEntity(given, &record)) return true;
        if (holder == nullptr || holder->getTemplateArgs()[0].getKind() != TemplateArgument::Type) return false;
        return declaresSameEntity(holder->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl(), &record) &&
               sema_.isCompleteType({}, result) &&
               !holder->lookup(context_.DeclarationNames.getCXXOperatorName(OO_Star)).empty();
    };
    std::vector<FunctionDecl*> found;
    for (Decl* member : record.decls()) add_functions(member, found);
    std::erase_if(found, [&](const FunctionDecl* each) {
        return !each->isStatic() || !gives_one(each->getReturnType()) || !is_public_maker(*each);
    });
    return found;
}

inline Recipe Shaper::recipe_for(QualType type, FunctionDecl& maker) {
    std::string code = building(type, "$*");
    if (!isa<CXXConstructorDecl>(maker)) {
        code = context_.hasSameUnqualifiedType(maker.getReturnType(), type)
                   ? building(type, spelling_.call(maker))
                   : "auto assay_made = " + spelling_.call(maker) + "; __assay_suppose(bool(assay_made)); " +
                         building(type, "static_cast<decltype(assay_made)&&>(assay_made).operator*()");
    }
    return recipe(maker.getNameAsString(), "ASSAY_IF_IT_SUCCEEDS(" + code + ")", shapes_of(slots_of(maker), true),
                  "building " + key_of(type, context_) + key_of(maker));
}

inline Shape Shaper::constructed(QualType type, CXXRecordDecl& record) {
    if (record.isLambda()) throw Refusal{"it is a lambda with captures; check the function that writes the lambda"};
    std::vector<FunctionDecl*> makers = public_constructors(record);
    llvm::append_range(makers, factories(record));
    const std::size_t all = makers.size();
    std::erase_if(makers, [&](const FunctionDecl* each) { return !can_make_first(*each, record); });
    if (makers.empty()) refuse(type, "has no public constructor");
    std::vector<Recipe> recipes;
    std::exception_ptr obstacle;
    for (FunctionDecl* maker : makers) {
        try {
            recipes.push_back(recipe_for(type, *maker));
        } catch (const Refusal&) {
            obstacle = std::current_exception();
        } catch (const TooDeep&) {
            obstacle = std::current_exception();
        }
    }
    if (recipes.empty()) std::rethrow_exception(obstacle);
    Shape shape = built(type, std::move(recipes));
    shape.trusted = "that each " + name_of(record) + " is fresh from a constructor";
    if (shape.recipes.size() != all)
        shape.trusted += " (" + std::to_string(shape.recipes.size()) + " of its " + std::to_string(all) + ")";
    return shape;
}

// A base that is told its derived class is never used by itself.
inline bool is_told_of(const CXXRecordDecl& base, const CXXRecordDecl& derived) {
    const auto* pattern = dyn_cast<ClassTemplateSpecializationDecl>(&base);
    return pattern != nullptr && llvm::any_of(pattern->getTemplateArgs().asArray(), [&](const TemplateArgument& each) {
               return each.getKind() == TemplateArgument::Type &&
                      declaresSameEntity(each.getAsType()->getAsCXXRecordDecl(), &derived);
           });
}

// The objects that it may lead to. That of a virtual `method` must be one whose calls come to that method.
inline void Shaper::add_objects(Shape& pointer, QualType target, const CXXMethodDecl* method) {
    CXXRecordDecl* base = target->getAsCXXRecordDecl();
    std::vector<CXXRecordDecl*> kinds;
    bool stands_alone = true;
    if (base != nullptr && !has_generator(target) && !name_of(*base).starts_with("std::")) {
        const auto is_kind = [&](const CXXRecordDecl* each) {
            return method == nullptr || !method->isVirtual() || isa<CXXDestructorDecl>(method) ||
                   declaresSameEntity(method->getCorrespondingMethodInClass(each), method);
        };
        llvm::copy_if(descendants_.lookup(base->getCanonicalDecl()), std::back_inserter(kinds), is_kind);
        const auto can_make = [&](const FunctionDecl* each) { return can_make_first(*each, *base); };
        stands_alone = llvm::none_of(kinds, [&](const CXXRecordDecl* each) { return is_told_of(*base, *each); }) &&
                       (kinds.empty() || base->isAggregate() || llvm::any_of(public_constructors(*base), can_make));
        if (stands_alone && !base->isPolymorphic()) kinds.clear();
        if (base->isAbstract() && kinds.empty())
            refuse(target, "is abstract, and no class in this file can stand for it");
        if (base->isPolymorphic() && !base->isEffectivelyFinal())
            pointer.trusted = "that each " + name_of(*base) + " is of a class in this file";
    }
    if (stands_alone) pointer.parts.push_back(referent(target));
    for (const CXXRecordDecl* kind : kinds) {
        const QualType type = context_.getRecordType(kind);
        pointer.parts.emplace_back(referent(type)).regions.push_back({key_of(type, context_), "", 0, 0});
    }
}

inline void give_distinct_names(std::vector<Slot>& slots, bool has_object) {
    llvm::StringSet<> taken;
    if (has_object) taken.insert("self");
    for (const auto& [index, slot] : llvm::enumerate(slots)) {
        if (slot.name.empty()) slot.name = "argument";
        while (!taken.insert(slot.name).second) slot.name += '_' + std::to_string(index + 1);
    }
}

inline Recipe Shaper::call_of(FunctionDecl& function) try {
    auto* method = dyn_cast<CXXMethodDecl>(&function);
    const bool has_object =
        method != nullptr && method->isImplicitObjectMemberFunction() && !isa<CXXConstructorDecl>(method);
    const QualType owner = method != nullptr ? context_.getRecordType(method->getParent()) : QualType();
    std::vector<Shape> parameters;
    if (has_object) {
        argument_ = "this";
        const QualType type = method->getFunctionObjectParameterReferenceType();
        Shape& object = parameters.emplace_back(reference(type, method));
        object.name = "self";
        object.passed_as = spelling_.type(type);
    }
    std::vector<Slot> slots = slots_of(function);
    give_distinct_names(slots, has_object);
    llvm::append_range(parameters, shapes_of(std::move(slots), true));
    argument_.clear();
    std::string code;
    if (isa<CXXConstructorDecl>(function)) {
        if (method->getParent()->isAbstract())
            throw Refusal{"its class is abstract, so it is checked within the constructors of derived classes"};
        code = "ASSAY_BUILD(*ASSAY_NEW(" + spelling_.type(owner) + ")) " + spelling_.type(owner) + "($*)";
    } else if (isa<CXXDestructorDecl>(function)) {
        code = "typedef " + spelling_.type(owner) + " AssayObject; $0.~AssayObject()";
    } else {
        code = "(void)" + spelling_.call(function);
    }
    if (request_.allows_exceptions) code = "ASSAY_ALLOWING_EXCEPTIONS(" + code + ")";
    return recipe(has_object ? "self" : "", code, std::move(parameters), key_of(function));
} catch (const NeedsBound& need) {
    throw Refusal{"`" + argument_ + "` needs " + need.what + ", whose size has no limit; add --bounded-arguments"};
} catch (const TooDeep&) {
    throw Refusal{"`" + argument_ + "` cannot be built without another of its type; write a harness for this function"};
} catch (const Refusal& refusal) {
    throw Refusal{argument_.empty() ? refusal.reason : "`" + argument_ + "` cannot be made: " + refusal.reason};
}

} // namespace assay::generator
