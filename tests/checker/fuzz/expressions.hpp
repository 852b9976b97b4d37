// Random expressions without side effects. Each is built to be defined, except where it takes a risk on purpose.
#pragma once

#include "scope.hpp"
#include "support/random.hpp"

#include <optional>

namespace fuzz {

struct Expression {
    std::string text;
    IntType type;

    Expression as(IntType target) const;
};

struct Pointer {
    std::string text;
    // The variable that it points into, if that is known.
    std::string root = {};
};

// What differs from program to program.
struct Style {
    unsigned risk_odds; // One choice in so many may be undefined.
    bool leaves_uninitialised;
    bool uses_bitwise;
    std::vector<IntType> types;
};

class Expressions {
public:
    Expressions(assay::Random& random, const Scope& scope, const Style& style)
        : random_(random), scope_(scope), style_(style) {}

    bool takes_risk() { return random_.one_in(style_.risk_odds); }
    IntType type();
    // Mostly small, or near a power of two.
    U128 number(IntType type);
    Expression constant(IntType type) { return {type.literal(number(type)), type}; }
    // Never a constant, so that the compiler folds nothing away.
    Expression value(unsigned depth);
    std::string condition(unsigned depth);
    // From zero to `limit - 1`, whatever the inputs.
    std::string below(unsigned limit, unsigned depth);
    // The same, unless it takes a risk.
    std::string index(unsigned limit, unsigned depth);
    std::string initialiser(const Variable& variable);

    // Favours recent variables, so that values flow through the program.
    std::optional<Path> pick(const std::function<bool(const Path&)>& is_wanted);
    std::string place(const Path& path, unsigned depth);
    Expression read(const Path& path, unsigned depth);
    // Has `length` elements ahead of it, and lives as long as a variable of that scope depth.
    std::optional<Pointer> pointer(Type type, unsigned length, unsigned scope_depth);

private:
    Expression leaf(unsigned depth);
    Expression operand(IntType beside, unsigned depth);
    Expression arithmetic(unsigned depth);
    Expression division(unsigned depth);
    Expression shift(unsigned depth);
    Expression bitwise(unsigned depth);
    Expression builtin(unsigned depth);
    Expression choice(unsigned depth);
    std::optional<std::string> pointer_comparison();
    std::string element(const std::string& name, const Variable& variable, unsigned depth);
    Pointer pointer_into(const Path& path, unsigned length);

    assay::Random& random_;
    const Scope& scope_;
    const Style& style_;
};

} // namespace fuzz
