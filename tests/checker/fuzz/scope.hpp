// The variables that a generated statement may use, and the places inside them.
#pragma once

#include "int_type.hpp"

#include <functional>
#include <string>
#include <vector>

namespace fuzz {

struct Record;

struct Type {
    IntType integer = {};
    const Record* record = nullptr; // If set, the type is that struct.

    bool operator==(const Type&) const = default;
    std::string name() const;
};

enum class Shape { single, array, pointer };

// Or a member of a struct.
struct Variable {
    std::string name;
    Type type;
    Shape shape = Shape::single;
    // For a pointer, how many elements the generator means it to have ahead of it.
    unsigned length = 1;
    bool is_bit_field = false;
    // For a pointer, whether it may be made to point elsewhere.
    bool is_assignable = true;
    bool is_addressable = false;
    unsigned depth = 0;
};

struct Record {
    std::string name;
    std::vector<Variable> members;
};

inline std::string Type::name() const { return record != nullptr ? record->name : integer.name(); }

// A variable, and then a member at each level.
using Path = std::vector<Variable>;

class Scope {
public:
    void enter() { ++depth_; }
    void leave();
    unsigned depth() const { return depth_; }
    void add(Variable variable);
    // The oldest first.
    std::vector<Path> paths(const std::function<bool(const Path&)>& is_wanted) const;

private:
    std::vector<Variable> variables_;
    unsigned depth_ = 0;
};

} // namespace fuzz
