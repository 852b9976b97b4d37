// The top level of a program: structs, helper functions and the harness.
#include "statements.hpp"
#include "target/run.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>

namespace fuzz {
namespace {

std::string declared_type(const Variable& variable) {
    return variable.shape == Shape::pointer ? fill("POINTER({})", {variable.type.name()}) : variable.type.name();
}

} // namespace

void Statements::define_record() {
    Record record{new_name("S"), {}};
    std::string members;
    for (unsigned count = 2 + random_.below(3); count > 0; --count) {
        Variable member{new_name("m"), {expressions_.type()}};
        std::string suffix;
        if (!records_.empty() && random_.one_in(4)) {
            member.type = {.record = &records_.back()};
        } else if (member.type.integer.bits <= 64 && random_.one_in(3)) {
            member.is_bit_field = true;
            suffix = fill(" : {}", {1 + random_.below(member.type.integer.bits)});
        } else if (random_.one_in(4)) {
            member.shape = Shape::array;
            member.length = 2 + random_.below(2);
            suffix = fill("[{}]", {member.length});
        }
        members += fill("{} {}{}; ", {member.type.name(), member.name, suffix});
        record.members.push_back(member);
    }
    program_.lines.push_back({fill("struct {} {{ {}}};", {record.name, members}), 1, record.name});
    records_.push_back(record);
}

void Statements::define_function() {
    Function function{{new_name("f"), {expressions_.type()}}, {{new_name("v"), {expressions_.type()}}}};
    for (unsigned count = random_.below(3); count > 0; --count) {
        Variable parameter{new_name("v"), element_type()};
        if (random_.one_in(2)) {
            parameter.shape = Shape::pointer;
            parameter.length = parameter.type.record == nullptr ? 1 + random_.below(2) : 1;
        }
        function.parameters.push_back(parameter);
    }
    if (random_.one_in(2)) {
        const Variable& last = function.parameters.back();
        function.result = {function.result.name, last.type, last.shape, last.length};
    }
    std::string list;
    for (const Variable& parameter : function.parameters)
        list += fill("{}{} {}", {list.empty() ? "" : ", ", declared_type(parameter), parameter.name});

    current_function_ = function;
    const std::size_t first = program_.lines.size();
    scope_.enter();
    for (const Variable& parameter : function.parameters) scope_.add(parameter);
    compound(fill("static {} {}({})", {declared_type(function.result), function.result.name, list}), [&] {
        nested_statements();
        emit_fixed(return_statement());
    });
    scope_.leave();
    program_.lines[first].declares = function.result.name;
    current_function_.reset();
    functions_.push_back(function);
}

std::string Statements::return_statement() {
    if (!current_function_) return "return;";
    const Variable& result = current_function_->result;
    // Only the parameters, at depth 1, point to what outlives the call.
    if (result.shape == Shape::pointer)
        return fill("return {};", {expressions_.pointer(result.type, result.length, 1).value().text});
    return fill("return {};", {argument(result).value()});
}

std::optional<std::string> Statements::argument(const Variable& parameter) {
    if (parameter.shape == Shape::pointer) {
        const auto pointer = expressions_.pointer(parameter.type, parameter.length, scope_.depth());
        return pointer ? std::optional(pointer->text) : std::nullopt;
    }
    if (parameter.type.record == nullptr) return expressions_.value(1).text;
    const auto path = expressions_.pick([&](const Path& candidate) { return candidate.back().type == parameter.type; });
    return path ? expressions_.place(*path, 0) : parameter.type.name() + expressions_.initialiser(parameter);
}

// A statement of its own, since a function may write through its pointers.
void Statements::call() {
    if (functions_.empty()) return assignment();
    const Function& function = random_.pick(functions_);
    std::string list;
    for (const Variable& parameter : function.parameters) {
        const auto text = argument(parameter);
        if (!text) return declare_aggregate();
        list += list.empty() ? *text : ", " + *text;
    }
    Variable result = function.result;
    result.name = new_name("v");
    declare(result, fill("{} {} = {}({});", {declared_type(result), result.name, function.result.name, list}));
}

// Either a narrow type, or a few neighbouring values of a wide one.
void Statements::declare_input(unsigned bits) {
    Input input{new_name("x"), 0, bits};
    IntType type = expressions_.type();
    const U128 last = (U128(1) << bits) - 1;
    std::string drawn = type.name();
    std::string assumption;
    if (random_.one_in(2)) {
        drawn = fill("{} _BitInt({})", {type.is_signed ? "signed" : "unsigned", bits});
        if (type.is_signed) input.low = ~(last / 2);
    } else {
        input.low = type.wrap(expressions_.number(type) - last / 2);
        if (type.less(type.max() - last, input.low)) input.low = random_.one_in(2) ? type.min() : type.max() - last;
        assumption = fill(" assay::assume({0} >= {1} && {0} <= {2});",
                          {input.name, type.literal(input.low), type.literal(input.low + last)});
    }
    emit_fixed(fill("const {} {} = ANY({}, {}, {});{}",
                    {type.name(), input.name, drawn, type.literal(input.low), bits, assumption}));
    scope_.add({.name = input.name, .type = {type}, .is_assignable = false});
    program_.inputs.push_back(input);
}

void Statements::spread(const Input& input) {
    const Variable wide{.name = new_name("v"), .type = {expressions_.type()}, .is_addressable = true};
    const IntType wrapping = wide.type.integer.promoted().as_unsigned();
    const std::string scale = random_.one_in(3) ? fill("<< {}", {random_.below(wide.type.integer.bits)})
                                                : "* " + expressions_.constant(wrapping).text;
    declare(wide, fill("{} {} = (({}){} {}) + {};", {wide.type.name(), wide.name, wrapping.name(), input.name, scale,
                                                     expressions_.constant(wide.type.integer).text}));
}

// A sum of places that were assigned or copied to, without which most writes would not matter to the verdict.
Expression Statements::digest() {
    const IntType type = expressions_.type().promoted().as_unsigned();
    std::string sum = expressions_.value(0).as(type).text;
    for (unsigned count = 1 + random_.below(4); count > 0; --count) {
        const auto path = expressions_.pick([&](const Path& candidate) {
            return candidate.back().type.record == nullptr && written_.contains(candidate.front().name);
        });
        if (path) sum += fill(" + {} * {}", {expressions_.read(*path, 0).as(type).text, 2 * count + 1});
    }
    return {sum, type};
}

void Statements::observe() {
    const Expression value = random_.one_in(2) ? digest() : expressions_.value(1 + random_.below(2));
    const std::string name = new_name("result");
    program_.lines.push_back({fill("{} {} = {};", {value.type.name(), name, value.text}), 1, name});
    program_.observations.push_back({program_.lines.size(), name, value.type});
    emit(fill("OBSERVE({});", {name}));
}

void Statements::define_harness() {
    emit_fixed("ASSAY_PROOF({}) {{");
    scope_.enter();
    unsigned bits_left = random_.one_in(16) ? 12 : 6 + random_.below(5);
    while (bits_left >= 2) {
        const unsigned bits = std::min(bits_left, 2 + random_.below(5));
        declare_input(bits);
        bits_left -= bits;
    }
    program_.assumption_line = program_.lines.size();
    emit("");
    for (const Input& input : program_.inputs)
        if (!random_.one_in(3)) spread(input);
    for (unsigned count = random_.below(3); count > 0; --count) declare_aggregate();
    statements(3 + random_.below(6));
    for (unsigned count = 1 + random_.below(max_observations); count > 0; --count) observe();
    scope_.leave();
    emit_fixed("}");
}

Program generate_draft(U64 seed) {
    assay::Random random(seed);
    Style style{random.pick(std::array{6U, 12U, 30U, 1000U}), random.one_in(4), random.one_in(2), {}};
    for (unsigned count = 0; count < 2; ++count) style.types.push_back({8U << random.below(5), random.one_in(2)});
    Program program;
    program.seed = seed;
    Statements statements(random, program, style);
    for (unsigned count = random.below(3); count > 0; --count) statements.define_record();
    for (unsigned count = random.below(3); count > 0; --count) statements.define_function();
    statements.define_harness();
    return program;
}

} // namespace fuzz
