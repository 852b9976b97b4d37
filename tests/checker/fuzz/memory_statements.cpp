// Declarations, pointers, the heap and copies.
#include "statements.hpp"
#include "text.hpp"

namespace fuzz {
namespace {

bool can_be_pointed_to(const Path& path) {
    return path.front().shape == Shape::pointer ? path.size() == 1
                                                : path.front().is_addressable && !path.back().is_bit_field;
}

} // namespace

Type Statements::element_type() {
    if (!records_.empty() && random_.one_in(2)) return {.record = &random_.pick(records_)};
    return {random_.pick(style_.types)};
}

void Statements::declare_integer() {
    const Variable variable{.name = new_name("v"), .type = {expressions_.type()}, .is_addressable = random_.one_in(2)};
    if (style_.leaves_uninitialised && random_.one_in(3)) return initialise_in_part(variable);
    declare(variable, fill("{} {} = {};", {variable.type.name(), variable.name, expressions_.value(2).text}));
}

void Statements::declare_aggregate() {
    Variable variable{.name = new_name("a"), .type = element_type(), .is_addressable = true};
    if (variable.type.record == nullptr || random_.one_in(3)) {
        variable.shape = Shape::array;
        variable.length = 2 + random_.below(variable.type.record == nullptr ? 5 : 2);
    }
    if (style_.leaves_uninitialised && random_.one_in(2)) return initialise_in_part(variable);
    const std::string extent = variable.shape == Shape::array ? fill("[{}]", {variable.length}) : "";
    declare(variable,
            fill("{} {}{} = {};", {variable.type.name(), variable.name, extent, expressions_.initialiser(variable)}));
}

void Statements::declare_table() {
    const Variable table{new_name("t"), {expressions_.type()}, Shape::array, 2 + random_.below(7), false, false};
    std::string entries;
    for (unsigned count = 0; count < table.length; ++count)
        entries += expressions_.constant(table.type.integer).text + ", ";
    declare(table, fill("static const {} {}[] = {{{}}};", {table.type.name(), table.name, entries}));
}

// Declares the variable without a value, and then gives most of it one, for most inputs.
void Statements::initialise_in_part(const Variable& variable) {
    const bool is_array = variable.shape == Shape::array;
    std::vector<std::string> assignments;
    const auto assign = [&](const std::string& place, const Variable& part) {
        const std::string guard = random_.one_in(3) || !is_array
                                      ? fill("if ({} || {}) ", {expressions_.condition(0), expressions_.condition(0)})
                                      : "";
        assignments.push_back(fill("{}{} = {}{};", {guard, place, part.type.record != nullptr ? part.type.name() : "",
                                                    expressions_.initialiser({.name = {}, .type = part.type})}));
    };
    for (unsigned index = 0; index < variable.length; ++index) {
        const std::string element = is_array ? fill("{}[{}]", {variable.name, index}) : variable.name;
        if (variable.type.record == nullptr || is_array || random_.one_in(3)) {
            assign(element, variable);
            continue;
        }
        for (const Variable& member : variable.type.record->members)
            assign(fill(member.shape == Shape::array ? "{}.{}[0]" : "{}.{}", {element, member.name}), member);
    }
    declare(variable, fill(is_array ? "{} {}[{}];" : "{} {};", {variable.type.name(), variable.name, variable.length}));
    for (const std::string& assignment : assignments) emit(assignment);
}

void Statements::declare_pointer() {
    const auto target = expressions_.pick(can_be_pointed_to);
    if (!target) return declare_aggregate();
    const Variable variable{new_name("p"), target->back().type, Shape::pointer,
                            1 + random_.below(target->back().length)};
    const Pointer value = expressions_.pointer(variable.type, variable.length, scope_.depth()).value();
    declare(variable, fill("POINTER({}) {} = {};", {variable.type.name(), variable.name, value.text}));
}

void Statements::assign_pointer() {
    const auto path = expressions_.pick([](const Path& candidate) {
        return candidate.size() == 1 && candidate[0].shape == Shape::pointer && candidate[0].is_assignable;
    });
    if (!path) return declare_pointer();
    const Variable& variable = path->front();
    if (variable.depth < scope_.depth() && expressions_.takes_risk()) {
        // It will dangle when this block ends.
        const Variable local{new_name("a"), variable.type, Shape::array, variable.length, false, true, true};
        declare(local, fill("{} {}[{}] = {{}};", {local.type.name(), local.name, local.length}));
        return emit(fill("{} = ELEMENTS({});", {variable.name, local.name}));
    }
    const Pointer value = expressions_.pointer(variable.type, variable.length, variable.depth).value();
    emit(fill("{} = {};", {variable.name, value.text}));
}

void Statements::allocate() {
    const bool is_array = !random_.one_in(3);
    const Variable owner{new_name("h"), element_type(), Shape::pointer, is_array ? 1 + random_.below(3) : 1,
                         false,         false};
    const std::string type = owner.type.name();
    const char* initialiser = style_.leaves_uninitialised && random_.one_in(2) ? "" : "()";
    const std::string allocation =
        is_array ? fill("NEW_ARRAY({}, {} + {}, {})", {type, owner.length, expressions_.below(3, 0), initialiser})
                 : fill("NEW({}, {})", {type, initialiser});
    const auto release = [&] {
        const bool as_array = is_array != expressions_.takes_risk();
        const std::string offset = expressions_.takes_risk() ? " + " + expressions_.below(2, 0) : "";
        return fill("{}({}{});", {as_array ? "DELETE_ARRAY" : "DELETE", owner.name, offset});
    };
    compound("", [&] {
        declare(owner, fill("POINTER({}) {} = {};", {type, owner.name, allocation}));
        assignment();
        if (expressions_.takes_risk()) emit(fill("if {} {}", {expressions_.condition(0), release()}));
        nested_statements();
        if (!random_.one_in(4)) emit(release());
    });
}

void Statements::walk() {
    const auto target =
        expressions_.pick([](const Path& path) { return can_be_pointed_to(path) && path.back().length > 1; });
    if (!target) return declare_aggregate();
    const Variable cursor{new_name("p"), target->back().type, Shape::pointer, 1, false, false};
    const unsigned length = target->back().length - random_.below(2);
    compound(fill("for (auto {0} = {1}, {0}_end = {0} + {2}; {0} {3} {0}_end; ++{0})",
                  {cursor.name, expressions_.pointer(cursor.type, length, scope_.depth()).value().text,
                   expressions_.index(length + 1, 0), random_.one_in(2) ? "!=" : "<"}),
             [&] {
                 scope_.add(cursor);
                 ++loop_depth_;
                 assignment();
                 statements(random_.below(2));
                 --loop_depth_;
             });
}

void Statements::copy_record() {
    const auto target = expressions_.pick([](const Path& path) { return path.back().type.record != nullptr; });
    if (!target) return assignment();
    const Type type = target->back().type;
    const Path source = expressions_.pick([&](const Path& path) { return path.back().type == type; }).value();
    if (random_.one_in(2))
        return emit(fill("{} = {};", {expressions_.place(*target, 0), expressions_.place(source, 0)}));
    const Variable copy{.name = new_name("a"), .type = type, .is_addressable = true};
    declare(copy, fill("{} {} = {};", {type.name(), copy.name, expressions_.place(source, 0)}));
}

void Statements::copy_bytes() {
    const auto target = expressions_.pick(can_be_pointed_to);
    if (!target) return declare_aggregate();
    const Variable& to = target->back();
    const bool is_record = to.type.record != nullptr;
    // Structs go whole and only to their own type, since the compiler may or may not initialise their padding.
    const Variable from = expressions_
                              .pick([&](const Path& path) {
                                  return can_be_pointed_to(path) && path.back().type.record == to.type.record;
                              })
                              .value()
                              .back();
    const unsigned to_length = 1 + random_.below(to.length);
    const unsigned from_length = 1 + random_.below(from.length);
    const Pointer left = expressions_.pointer(to.type, to_length, scope_.depth()).value();
    const Pointer right = expressions_.pointer(from.type, from_length, scope_.depth()).value();
    const unsigned room = is_record
                              ? std::min(to_length, from_length)
                              : std::min(to_length * to.type.integer.bits, from_length * from.type.integer.bits) / 8;
    const std::string count = random_.one_in(2) ? std::to_string(room) : expressions_.index(room + 1, 0);
    const std::string size = is_record ? fill("U32({}) * sizeof({})", {count, to.type.name()}) : count;
    written_.insert(left.root);
    if (random_.one_in(3)) return emit(fill("MEMSET({}, (I32){}, {});", {left.text, expressions_.value(0).text, size}));
    const bool are_apart = !left.root.empty() && !right.root.empty() && left.root != right.root;
    emit(fill("{}({}, {}, {});", {are_apart || random_.one_in(4) ? "MEMCPY" : "MEMMOVE", left.text, right.text, size}));
}

} // namespace fuzz
