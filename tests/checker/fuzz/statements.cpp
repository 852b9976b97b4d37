// Control flow, assignments and checks.
#include "statements.hpp"

#include "text.hpp"

#include <array>

namespace fuzz {
namespace {

constexpr unsigned max_depth = 4;

// In the variables {0} and {1}, of type {2}, whose unsigned form is {3}, and a shift count {4}.
constexpr std::array identities{
    // These hold, unless they overflow.
    "{1} == 0 || {0} / {1} * {1} + {0} % {1} == {0}",
    "{1} <= 0 || {0} % {1} < {1}",
    "{3}(({3}({0}) ^ {3}({1})) + 2 * ({3}({0}) & {3}({1}))) == {3}({3}({0}) + {3}({1}))",
    "{2}(({0} | {1}) - ({0} & {1})) == ({0} ^ {1})",
    "{3}({3}({0}) - {3}({1})) == {3}({3}({0}) + ~{3}({1}) + 1)",
    "{3}(U128({0}) * (U128({1}) + 3)) == {3}(U128({1}) * {0} + U128({0}) * 3)",
    "{3}({0} << {4}) == {3}(U128({0}) * (U128(1) << {4}))",
    "{3}({0}) >> {4} == {3}({0}) / ({3}(1) << {4})",
    "{2}(({0} >> {4} << {4}) + ({0} & {2}(({3}(1) << {4}) - 1))) == {0}",
    "U128(U64({0})) * U32({1}) == (U128(U64({0}) >> 32) * U32({1}) << 32) + U64(U32({0})) * U32({1})",
    "U32({0}) / 10 == U64(U32({0})) * 0xcccccccd >> 35",
    "({0} < {1} ? {0} : {1}) == ({1} ^ (({0} ^ {1}) & -{2}({0} < {1})))",
    // These hold only for some values.
    "{2}({0} + {1}) / 2 == {0} / 2 + {1} / 2 + ({0} & {1} & 1)",
    "{1} == 0 || {2}({0} * {1}) / {1} == {0}",
    "{0} / 4 == {0} >> 2",
    "{0} % 8 == ({0} & 7)",
    "{3}({3}({0}) + {3}({1})) >= {3}({0})",
    "({0} < {1}) == ({3}({0}) < {3}({1}))",
    "{2}({0} << {4}) >> {4} == {0}",
    "U32({0}) / 7 == U64(U32({0})) * 0x24924925 >> 32",
};

} // namespace

std::string Statements::new_name(const char* prefix) { return prefix + std::to_string(name_count_++); }

void Statements::declare(const Variable& variable, const std::string& text) {
    program_.lines.push_back(
        {variable.is_addressable ? fill("{} TRACK({})", {text, variable.name}) : text, 1, variable.name});
    scope_.add(variable);
    if (variable.shape != Shape::single || variable.type.record != nullptr) written_.insert(variable.name);
}

void Statements::compound(const std::string& head, const std::function<void()>& body, const std::string& tail) {
    const std::size_t first = program_.lines.size();
    emit(head.empty() ? "{" : head + " {");
    scope_.enter();
    body();
    scope_.leave();
    emit_fixed(tail);
    program_.lines[first].span = program_.lines.size() - first;
}

void Statements::statements(unsigned count) {
    for (unsigned made = 0; made < count; ++made) statement();
}

void Statements::statement() {
    struct Kind {
        unsigned weight;
        void (Statements::*make)();
    };
    const unsigned may_nest = scope_.depth() < max_depth && program_.lines.size() < 50 ? 1 : 0;
    const unsigned may_loop = loop_depth_ < (current_function_ ? 1U : 2U) ? may_nest : 0;
    const std::array<Kind, 16> kinds{{
        {5, &Statements::declare_integer},
        {2, &Statements::declare_aggregate},
        {1, &Statements::declare_table},
        {4, &Statements::declare_pointer},
        {12, &Statements::assignment},
        {4, &Statements::assign_pointer},
        {2, &Statements::copy_record},
        {3, &Statements::copy_bytes},
        {4, &Statements::call},
        {2, &Statements::check_identity},
        {1 + 4 * loop_depth_, &Statements::jump},
        {4 * may_nest, &Statements::branch},
        {may_nest, &Statements::switch_statement},
        {2 * may_nest, &Statements::allocate},
        {3 * may_loop, &Statements::loop},
        {may_loop, &Statements::walk},
    }};
    unsigned total = 0;
    for (const Kind& kind : kinds) total += kind.weight;
    unsigned ticket = random_.below(total);
    for (const Kind& kind : kinds) {
        if (ticket < kind.weight) return (this->*kind.make)();
        ticket -= kind.weight;
    }
}

void Statements::assignment() {
    const auto path = expressions_.pick([](const Path& candidate) {
        const Variable& root = candidate.front();
        return candidate.back().type.record == nullptr && (root.is_assignable || root.shape == Shape::pointer);
    });
    if (!path) return declare_integer();
    written_.insert(path->front().name);
    const std::string place = expressions_.place(*path, random_.one_in(4) ? 1 : 0);
    const Expression value = expressions_.value(1 + random_.below(2));
    // A compound assignment would read its place unseen by READ.
    if (style_.leaves_uninitialised || random_.one_in(2)) return emit(fill("{} = {};", {place, value.text}));
    if (random_.one_in(8)) return emit(fill("{}{};", {place, random_.one_in(2) ? "++" : "--"}));
    const char* sign = random_.pick(std::array{"+", "+", "-", "*", style_.uses_bitwise ? "^" : "+"});
    const IntType wrapping = common_type(path->back().type.integer, value.type).as_unsigned();
    emit(fill("{} {}= {};", {place, sign, expressions_.takes_risk() ? value.text : value.as(wrapping).text}));
}

void Statements::branch() {
    const std::size_t first = program_.lines.size();
    compound(fill("if {}", {expressions_.condition(1)}), [&] { nested_statements(); });
    if (random_.one_in(2)) return;
    compound("else", [&] { nested_statements(); });
    program_.lines[first].span = program_.lines.size() - first;
}

void Statements::switch_statement() {
    const unsigned cases = 2 + random_.below(2);
    compound(fill("switch ((I32){} % {})", {expressions_.value(1).text, cases + 1}), [&] {
        for (unsigned label = 0; label < cases; ++label) {
            const bool is_default = label + 1 == cases && random_.one_in(2);
            compound(
                is_default ? "default:" : fill("case {}:", {label}), [&] { statement(); },
                random_.one_in(4) ? "}" : "} break;");
        }
    });
}

void Statements::loop() {
    Variable counter{.name = new_name("i"), .type = {{32, random_.one_in(2)}}, .is_assignable = false};
    const auto body = [&] {
        scope_.add(counter);
        ++loop_depth_;
        nested_statements();
        --loop_depth_;
    };
    const std::string type = counter.type.name();
    const unsigned rounds = 2 + random_.below(loop_depth_ == 0 ? 4 : 2);
    switch (random_.below(4)) {
    case 0:
        return compound(
            fill("for ({0} {1} = {2}; {1} > 0; --{1})", {type, counter.name, expressions_.below(rounds + 1, 1)}), body);
    case 1:
        return compound(
            fill("for ({0} {1} = 0; {1} < {2} && {3}; ++{1})", {type, counter.name, rounds, expressions_.condition(0)}),
            body);
    case 2:
        // As long as the number has digits.
        return compound(fill("for ({0} {1} = {2}; {1} != 0; {1} /= {3})",
                             {type, counter.name, expressions_.value(1).text, random_.one_in(2) ? 1000U : 4096U}),
                        body);
    default:
        return compound("", [&] {
            emit_fixed(fill("{} {} = 0;", {type, counter.name}));
            compound("do", body, fill("}} while (++{} < {});", {counter.name, expressions_.below(rounds + 1, 0)}));
        });
    }
}

void Statements::jump() {
    const std::string condition = expressions_.condition(1);
    if (loop_depth_ > 0 && !random_.one_in(4))
        return emit(fill("if {} {};", {condition, random_.one_in(2) ? "break" : "continue"}));
    if (random_.one_in(3)) return emit(fill("assay::assume({} || {});", {condition, expressions_.condition(0)}));
    emit(fill("if {} {}", {condition, return_statement()}));
}

void Statements::check(const std::string& condition) {
    // A helper function may have no caller, and then its checks are no part of the harness.
    if (current_function_ || (scope_.depth() > 1 && random_.one_in(2)))
        return emit(fill("CHECK_IF_REACHED({});", {condition}));
    program_.lines.push_back(program_.new_check(condition));
}

void Statements::check_identity() {
    const IntType type = expressions_.type();
    std::array<std::string, 2> names;
    for (std::string& name : names) {
        name = new_name("v");
        declare({name, {type}}, fill("{} {} = {};", {type.name(), name, expressions_.value(1).text}));
    }
    const char* identity = random_.pick(identities);
    check(fill(identity, {names[0], names[1], type.name(), type.as_unsigned().name(), random_.below(type.bits)}));
}

} // namespace fuzz
