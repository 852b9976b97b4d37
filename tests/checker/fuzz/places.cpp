// The expressions that touch memory: places, pointers and initialisers.
#include "expressions.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>

namespace fuzz {

std::optional<Path> Expressions::pick(const std::function<bool(const Path&)>& is_wanted) {
    const std::vector<Path> paths = scope_.paths(is_wanted);
    if (paths.empty()) return std::nullopt;
    return paths[std::max({random_.below(paths.size()), random_.below(paths.size())})];
}

std::string Expressions::element(const std::string& name, const Variable& variable, unsigned depth) {
    if (variable.shape == Shape::single) return name;
    const std::string position = index(variable.length, depth);
    if (variable.shape == Shape::array) return fill("AT({}, {})", {name, position});
    if (position == "0") return fill("(*{})", {name});
    return fill(random_.pick(std::array{"{0}[{1}]", "{0}[{1}]", "(*({0} + {1}))", "(*({0} + {2} - {1} - 1))"}),
                {name, position, variable.length});
}

std::string Expressions::place(const Path& path, unsigned depth) {
    std::string text;
    for (const Variable& step : path)
        text = element(text.empty() ? step.name : fill("{}.{}", {text, step.name}), step, depth);
    return text;
}

Expression Expressions::read(const Path& path, unsigned depth) {
    const IntType type = path.back().type.integer;
    std::string text = place(path, depth);
    if (style_.leaves_uninitialised) text = fill("READ({})", {text});
    // An uninitialised byte may be copied, so use it.
    if (style_.leaves_uninitialised && type.bits == 8) return {fill("({} + 0)", {text}), {}};
    // A bit-field is promoted by its width, and not by its type.
    return {path.back().is_bit_field ? fill("(({}){})", {type.name(), text}) : text, type};
}

// Every function has an integer variable, so there is always one to pick.
Expression Expressions::leaf(unsigned depth) {
    const auto needs_no_index = [](const Variable& step) { return step.shape == Shape::single; };
    const auto path = pick([&](const Path& candidate) {
        return candidate.back().type.record == nullptr && (depth > 0 || std::ranges::all_of(candidate, needs_no_index));
    });
    return read(path.value(), depth == 0 ? 0 : depth - 1);
}

std::string Expressions::initialiser(const Variable& variable) {
    std::string list;
    const auto append = [&](const std::string& item) { list += list.empty() ? item : ", " + item; };
    if (variable.shape == Shape::array) {
        const unsigned given = random_.one_in(4) ? random_.below(variable.length) : variable.length;
        for (unsigned count = 0; count < given; ++count) append(initialiser({.name = {}, .type = variable.type}));
    } else if (variable.type.record != nullptr) {
        for (const Variable& member : variable.type.record->members) append(initialiser(member));
    } else {
        const IntType type = variable.type.integer;
        return random_.one_in(2) ? constant(type).text : value(random_.one_in(4) ? 1 : 0).as(type).text;
    }
    return "{" + list + "}";
}

Pointer Expressions::pointer_into(const Path& path, unsigned length) {
    const Variable& last = path.back();
    // No risk on the way there: `&array[length].member` touches no memory, and its status is unclear.
    std::string text;
    for (std::size_t step = 0; step + 1 < path.size(); ++step) {
        text += path[step].name;
        if (path[step].shape == Shape::array) text += fill("[{}]", {below(path[step].length, 0)});
        text += '.';
    }
    text += last.name;
    if (last.shape == Shape::single) return {fill("ADDRESS({})", {text}), path.front().name};
    if (last.shape == Shape::array) text = fill("ELEMENTS({})", {text});
    const std::string offset = index(last.length - length + 1, 0);
    return {offset == "0" ? text : fill("({} + {})", {text, offset}),
            last.shape == Shape::array ? path.front().name : ""};
}

std::optional<Pointer> Expressions::pointer(Type type, unsigned length, unsigned scope_depth) {
    const bool may_dangle = takes_risk() || takes_risk();
    const auto path = pick([&](const Path& candidate) {
        const Variable& root = candidate.front();
        const Variable& last = candidate.back();
        return last.type == type && last.length >= length && !last.is_bit_field &&
               (root.shape == Shape::pointer ? candidate.size() == 1 : root.is_addressable) &&
               (may_dangle || root.depth <= scope_depth);
    });
    if (!path) return std::nullopt;
    Pointer first = pointer_into(*path, length);
    if (!random_.one_in(3)) return first;
    const std::string second = takes_risk() ? fill("NULL_POINTER({})", {type.name()})
                                            : pointer(type, length, scope_depth).value_or(first).text;
    return Pointer{fill("({} ? {} : {})", {condition(0), first.text, second})};
}

std::optional<std::string> Expressions::pointer_comparison() {
    const auto path =
        pick([](const Path& candidate) { return candidate.size() == 1 && candidate[0].shape == Shape::pointer; });
    if (!path) return std::nullopt;
    const Variable& variable = path->front();
    const std::string any = pointer(variable.type, 1, scope_.depth()).value().text;
    if (random_.one_in(2)) return fill("({} {} {})", {variable.name, random_.one_in(2) ? "==" : "!=", any});
    const std::string related = takes_risk() || takes_risk() ? any : pointer_into(*path, 0).text;
    return fill(random_.one_in(2) ? "({} < {})" : "({} - {} == -1)", {variable.name, related});
}

} // namespace fuzz
