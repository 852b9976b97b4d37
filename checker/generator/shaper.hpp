// Decides how each type's values are made. One is used for one function, so no function depends on another.
#pragma once

#include "regions.hpp"
#include "request.hpp"
#include "roles.hpp"
#include "spelling.hpp"

namespace assay::generator {

// For each class, those in the file that derive from it and are not abstract.
using Descendants = llvm::DenseMap<const CXXRecordDecl*, std::vector<CXXRecordDecl*>>;

// Each function throws Refusal.
class Shaper {
public:
    Shaper(Sema& sema, Spelling& spelling, const Request& request, const Descendants& descendants)
        : sema_(sema),
          context_(sema.getASTContext()),
          spelling_(spelling),
          request_(request),
          descendants_(descendants) {}

    Recipe call_of(FunctionDecl& function);

private:
    using Kind = Shape::Kind;

    // No other way of building the value may stand in for the one that threw this, as that would hide the bound.
    struct NeedsBound {
        std::string what;
    };
    // A type within itself, below the deepest level.
    struct TooDeep {};

    // language_shapes.hpp
    std::vector<Shape> shapes_of(std::vector<Slot> slots, bool are_parameters);
    Shape shape_in_role(const std::vector<Slot>& slots, std::size_t index, std::map<std::size_t, unsigned>& sequences);
    Shape shape_of(QualType type);
    Shape blank(Kind kind, QualType type);
    Shape scalar(QualType type);
    Shape words(QualType type, std::uint64_t count, QualType word);
    Shape array(QualType type);
    Shape leading_to(Kind kind, QualType type, QualType target);
    Shape pointer(QualType type, QualType target);
    Shape reference(QualType type, const CXXMethodDecl* method = nullptr);
    Shape sequence(QualType type, QualType element, const char* what);
    Shape referent(QualType type);
    Shape record(QualType type);
    Shape aggregate(QualType type, const RecordDecl& record);
    void add_members(Shape& whole, const RecordDecl& record);
    void require_bounds(const std::string& what) const;
    [[noreturn]] void refuse(QualType type, const std::string& why) const;

    // class_shapes.hpp
    bool has_generator(QualType type);
    Recipe recipe(const std::string& label, const std::string& code, std::vector<Shape> parameters,
                  const std::string& description);
    Shape built(QualType type, std::vector<Recipe> recipes);
    std::string building(QualType type, const std::string& arguments);
    Shape by_any(QualType type);
    std::vector<FunctionDecl*> public_constructors(CXXRecordDecl& record);
    std::vector<FunctionDecl*> factories(CXXRecordDecl& record);
    Recipe recipe_for(QualType type, FunctionDecl& maker);
    Shape constructed(QualType type, CXXRecordDecl& record);
    void add_objects(Shape& pointer, QualType target, const CXXMethodDecl* method);

    // library_shapes.hpp
    Shape from_library(QualType type, const CXXRecordDecl& record);
    Shape from_sequence(QualType type, const ClassTemplateSpecializationDecl& library);
    Shape from_forms(QualType type, const std::vector<std::pair<std::string, std::vector<QualType>>>& forms);

    Sema& sema_;
    ASTContext& context_;
    Spelling& spelling_;
    const Request& request_;
    const Descendants& descendants_;
    // The classes whose values are being made, outermost first.
    std::vector<const Decl*> enclosing_;
    // The function's own parameter that is being made.
    std::string argument_;
    unsigned sequence_count_ = 0;
    unsigned shape_count_ = 0;
};

} // namespace assay::generator
