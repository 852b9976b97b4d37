#include "harness_text.hpp"

#include "separations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay::generator {
namespace {

using fmt::format;
using Kind = Shape::Kind;
using Words = std::vector<std::string>;

// An object as the code reaches it, and as its function's author would name it.
struct Place {
    std::string code;
    std::string name;
};

std::string member_of(const std::string& whole, const std::string& path) {
    if (path.empty() || !whole.starts_with('*')) return whole + path;
    const std::string pointer = whole.starts_with("**") ? "(" + whole.substr(1) + ")" : whole.substr(1);
    return path.starts_with('.') ? pointer + "->" + path.substr(1) : "(" + whole + ")" + path;
}

std::string address_of(const std::string& name) { return name.starts_with('*') ? name.substr(1) : "&" + name; }

// What a parameter's variable points to.
const std::string& held_type(const Shape& parameter) {
    return parameter.kind == Kind::reference ? parameter.target : parameter.type;
}

std::string filled_in(const Recipe& recipe, const std::string& place, Words arguments) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string& type = recipe.parameters[index].passed_as;
        arguments[index] =
            type.empty() ? "*" + arguments[index] : format("static_cast<{}>(*{})", type, arguments[index]);
    }
    std::string code;
    for (std::size_t at = 0; at < recipe.code.size(); ++at) {
        const char next = recipe.code[at + 1];
        const auto index = std::size_t(next - '0');
        const auto from = [&](std::ptrdiff_t first) {
            return format("{}", fmt::join(arguments.begin() + first, arguments.end(), ", "));
        };
        if (recipe.code[at] != '$') {
            code += recipe.code[at];
        } else {
            code += next == '@' ? place : next == '*' ? from(0) : next == '+' ? from(1) : arguments.at(index);
            ++at;
        }
    }
    return code;
}

class Writer {
public:
    Writer(const Harness& harness, const Dialect& dialect)
        : harness_(harness), dialect_(dialect), pools_(harness.call.parameters, harness.prefix) {}

    std::string run() && {
        const std::vector<Shape>& parameters = harness_.call.parameters;
        const std::vector<std::size_t> order = pools_.order_of(parameters);
        for (const std::size_t index : order) write_maker(parameters[index]);
        Words names;
        Words numbered;
        Words declared;
        for (const Shape& parameter : parameters) {
            names.push_back(parameter.name);
            numbered.push_back(format("argument{}", names.size()));
            declared.push_back(format("{}* {}", held_type(parameter), numbered.back()));
        }
        open(format("{}ASSAY_CALLER void {}_call({})", harness_.caller_attributes, harness_.prefix,
                    declared.empty() ? "void" : format("{}", fmt::join(declared, ", "))));
        line(filled_in(harness_.call, "", numbered) + ";" + mark_of(harness_.call));
        close();
        text_ += "\n" + harness_.at_function;
        text_ += format("ASSAY_AUTO({}, {}, \"{}\")", harness_.prefix, string_literal(harness_.name), harness_.kind);
        open(harness_.at_generated_code.empty() ? "" : "\n" + harness_.at_generated_code);
        for (const std::size_t index : order)
            line(format("{0}* {1} = {2}_any_{1}();", held_type(parameters[index]), names[index], harness_.prefix));
        for (const std::string& separation : separations_in(harness_.call, pools_)) trust(separation);
        for (const std::string& pool : loose_pools_) line(format("assay_suppose_tight({});", pool));
        line(format("{}_call({});", harness_.prefix, fmt::join(names, ", ")));
        close();
        const std::string globals = pools_.definitions() + sequences_;
        return globals + (globals.empty() ? "" : "\n") + text_ + mark_of(harness_.call) + "\n";
    }

private:
    void line(const std::string& code) { text_ += std::string(4 * depth_, ' ') + code + '\n'; }
    void open(const std::string& head) {
        line(head + " {");
        ++depth_;
    }
    void close() {
        --depth_;
        line("}");
    }
    void show(char mark, const std::string& name = "") {
        line(format("__assay_punctuate('{}', {});", mark, string_literal(name)));
    }
    void trust(const std::string& what) { line(format("__assay_trust({}, \"\");", string_literal(what))); }
    std::string new_name(const char* stem) { return format("assay_{}{}", stem, ++names_); }
    std::string sequence_name(unsigned number) const { return format("{}_sequence{}", harness_.prefix, number); }
    std::string mark_of(const Recipe& recipe) const {
        return dialect_.has_marks ? format(" {}{} */", mark_opening, recipe.mark) : "";
    }

    template <class Each>
    void write_one_of(std::size_t count, const Each& write) {
        if (count == 1) return write(0);
        open(format("switch (__assay_pick({}))", count - 1));
        for (std::size_t index = 0; index < count; ++index) {
            open(index + 1 == count ? "default:" : format("case {}:", index));
            write(index);
            line("break;");
            close();
        }
        close();
    }

    void write_maker(const Shape& parameter) {
        open(format("ASSAY_MAKER {}* {}_any_{}(void)", held_type(parameter), harness_.prefix, parameter.name));
        const bool is_object = parameter.name == "self" && harness_.call.label == "self";
        line(format("return {};", write_argument(parameter, is_object ? "*this" : parameter.name)));
        close();
        text_ += '\n';
    }

    // Gives the variable that points to it.
    std::string write_argument(const Shape& parameter, const std::string& name) {
        std::string variable = new_name("argument");
        if (parameter.kind == Kind::reference) {
            line(format("{}* {};", parameter.target, variable));
            fill(parameter, {variable, name});
        } else {
            line(format("{0}* {1} = ASSAY_NEW({0});", parameter.type, variable));
            fill(parameter, {"(*" + variable + ")", name});
        }
        return variable;
    }

    void fill(const Shape& shape, const Place& place) {
        if (!shape.trusted.empty()) trust(shape.trusted);
        switch (shape.kind) {
        case Kind::scalar: return fill_scalar(shape, place);
        case Kind::words:
            show('{');
            line(format("__assay_input_words(ASSAY_ADDRESS({}), {}, {}, {:d});", place.code, *shape.count,
                        shape.bits / 8, shape.is_signed));
            return show('}');
        case Kind::array: return fill_array(shape, place);
        case Kind::aggregate: return fill_aggregate(shape, place);
        case Kind::alternatives:
            return write_one_of(shape.parts.size(), [&](std::size_t index) {
                show('(', shape.parts[index].name);
                fill_member(shape.parts[index], place);
                show(')');
            });
        case Kind::built:
            return write_one_of(shape.recipes.size(), [&](std::size_t index) { build(shape.recipes[index], place); });
        case Kind::pointer:
        case Kind::reference: return fill_pointer(shape, place);
        case Kind::sequence: return fill_sequence(shape, place);
        case Kind::length:
            line(format("{} = ({}){}.length;", place.code, shape.type, sequence_name(shape.number)));
            if (shape.is_hidden) return;
            line("assay_show_in_words();");
            return line(format("assay_show_number(\"%\", {0}.length, {0}.most);", sequence_name(shape.number)));
        case Kind::end:
            line(format("assay_set_pointer(ASSAY_ADDRESS({0}), ({1}*){2}.start + {2}.length);", place.code,
                        shape.target, sequence_name(shape.number)));
            line("assay_show_in_words();");
            return line("__assay_punctuate(0, \"the end of that range\");");
        }
    }

    void fill_scalar(const Shape& shape, const Place& place) {
        const std::string word = shape.is_bit_field ? new_name("bits") : place.code;
        if (shape.is_bit_field) line(format("{} {};", shape.type, word));
        line(format("ASSAY_ANY({}, {}, {:d});", word, shape.bits, shape.is_signed));
        if (shape.is_bit_field) line(format("{} = {};", place.code, word));
    }

    void fill_member(const Shape& member, const Place& whole) {
        const std::string path = member.name.empty() ? "" : "." + member.name;
        fill(member, {member.offset ? format("ASSAY_PART({}, {}, {})", member.type, whole.code, *member.offset)
                                    : whole.code + path,
                      member_of(whole.name, path)});
    }

    void fill_aggregate(const Shape& shape, const Place& place) {
        if (shape.parts.empty()) line("assay_show_in_words();");
        show('{');
        for (const std::size_t index : pools_.order_of_members(shape.parts)) {
            const Shape& member = shape.parts[index];
            if (!member.name.empty()) show('=', member.name);
            fill_member(member, place);
        }
        show('}');
    }

    void fill_array(const Shape& shape, const Place& place) {
        const std::string index = new_name("index");
        show('{');
        open(format("for (AssaySize {0} = 0; {0} < {1}; ++{0})", index, *shape.count));
        fill(shape.parts.front(), {format("{}[{}]", place.code, index), member_of(place.name, "[i]")});
        close();
        show('}');
    }

    void build(const Recipe& recipe, const Place& place) {
        if (!recipe.label.empty()) show('(', recipe.label);
        Words arguments(recipe.parameters.size());
        for (const std::size_t index : pools_.order_of(recipe.parameters)) {
            const Shape& parameter = recipe.parameters[index];
            arguments[index] = write_argument(parameter, parameter.name.empty() ? place.name : parameter.name);
        }
        line(filled_in(recipe, place.code, arguments) + ";" + mark_of(recipe));
        if (!recipe.label.empty()) show(')');
    }

    void offer(const std::string& key, const std::string& start, const std::string& count, const std::string& name,
               const std::string& is_start_used = "1") {
        if (!pools_.has(key)) return;
        const std::size_t owner = pools_.add_owner(key, name, count.empty() ? address_of(name) : "");
        line(format("assay_offer({}, {}, {}, {}, {});", pools_.address(key), start, count.empty() ? "1" : count, owner,
                    is_start_used));
    }

    void offer_parts(const Shape& object, const std::string& pointer, const std::string& name) {
        for (const Region& region : object.regions) {
            offer(region.key, format("(char*){} + {}", pointer, region.offset),
                  region.count == 0 ? "" : std::to_string(region.count), member_of(name, region.path));
        }
        offer(object.data_key, format("({})->data()", pointer), format("({})->size()", pointer), name);
    }

    std::string precondition_for(const Shape& pointer, const std::string& name) const {
        if (dialect_.has_assay_hpp)
            return format("assay::assume(assay::can_{}({}))", pointer.is_writable ? "write" : "read", name);
        return format("ASSAY_ASSUME(ASSAY_CAN_{}({}))", pointer.is_writable ? "WRITE" : "READ", name);
    }

    void fill_pointer(const Shape& shape, const Place& place) {
        const bool is_pointer = shape.kind == Kind::pointer;
        const std::string name = is_pointer ? "*" + place.name : place.name;
        const std::string common = format("ASSAY_ADDRESS({}), {}, {}, {}", place.code, string_literal(name),
                                          string_literal(address_of(name)), pools_.address(source_key(shape)));
        const bool has_choice = is_pointer || pools_.has(shape.key);
        if (is_pointer) {
            open(format("if (assay_points_to_new({}, ASSAY_LAYOUT({}), {}))", common, shape.target,
                        string_literal(precondition_for(shape, place.name))));
            show('(', "points to ");
        } else if (has_choice) {
            open(format("if (assay_refers_to_new({}, sizeof({})))", common, shape.target));
        }
        if (shape.parts.empty()) {
            line("__assay_bound(assay_most_depth);");
            line("__assay_suppose(0);");
        } else {
            write_one_of(shape.parts.size(),
                         [&](std::size_t index) { write_object(shape, shape.parts[index], place.code, name); });
        }
        if (is_pointer) show(')');
        if (has_choice) close();
    }

    void write_object(const Shape& pointer, const Shape& shape, const std::string& place, const std::string& name) {
        const std::string object = new_name("object");
        if (pointer.allocator.empty()) {
            line(format("{0}* {1} = ASSAY_NEW({0});", shape.type, object));
        } else {
            line(format("{0}* {1} = ({0}*){2}(sizeof({0}));", shape.type, object, pointer.allocator));
            line(format("__assay_suppose({} != ASSAY_NULL);", object));
        }
        fill(shape, {"(*" + object + ")", name});
        const std::string start = shape.type == pointer.target ? object : format("({}*){}", pointer.target, object);
        line(format("assay_set_pointer(ASSAY_ADDRESS({}), {});", place, start));
        if (pointer.key.empty()) return;
        offer(pointer.key, start, "", name);
        if (!pointer.allocator.empty()) offer(source_key(pointer), start, "", name);
        offer_parts(shape, object, name);
    }

    void choose_length(const Shape& shape, const std::string& sequence) {
        if (shape.as_long_as) return line(format("{} = {};", sequence, sequence_name(*shape.as_long_as)));
        if (shape.parts.empty()) line("__assay_bound(assay_most_depth);");
        if (shape.count || shape.parts.empty())
            return line(format("{0}.length = {0}.most = {1};", sequence, limit_of(shape)));
        line(format("{}.most = {};", sequence, limit_of(shape)));
        line(format("{0}.length = __assay_pick({0}.most);", sequence));
    }

    void fill_sequence(const Shape& shape, const Place& place) {
        const std::string sequence = sequence_name(shape.number);
        sequences_ += format("static struct AssaySequence {};\n", sequence);
        Words form;
        if (shape.is_terminated) form.emplace_back("assay_terminated");
        if (shape.is_null_if_empty) form.emplace_back("assay_null_if_empty");
        if (shape.is_string || shape.holds_utf8) form.emplace_back("assay_quoted");
        choose_length(shape, sequence);
        if (pools_.has_later_sequence(shape.key)) {
            line(format("{}.room = 0;", sequence));
            for (const std::string& limit : pools_.limits(shape.key))
                line(format("assay_make_room(&{}, {});", sequence, limit));
            form.emplace_back("assay_surrounded");
            loose_pools_.insert(pools_.address(shape.key));
        }
        const std::string flags = form.empty() ? "0" : format("{}", fmt::join(form, " | "));
        open(format("if (assay_lies_in_new(&{}, {}, {}, ASSAY_LAYOUT({}), {}))", sequence, string_literal(place.name),
                    pools_.address(shape.key), shape.target, flags));
        for (const Shape& element : shape.parts) {
            const std::string index = new_name("index");
            const std::string pointer = new_name("element");
            open(format("for (AssaySize {0} = 0; assay_has_element(&{1}, {0}, {2}); ++{0})", index, sequence, flags));
            line(format("{0}* {1} = ({0}*){2}.array + {3};", shape.target, pointer, sequence, index));
            fill(element, {"(*" + pointer + ")", member_of(place.name, "[i]")});
            if (!shape.key.empty()) offer_parts(element, pointer, member_of(place.name, "[i]"));
            close();
        }
        line(format("assay_end_new(&{}, {});", sequence, flags));
        offer(shape.key, sequence + ".array", sequence + ".total", place.name, sequence + ".before == 0");
        close();
        if (shape.is_terminated)
            line(format("__assay_suppose((({0}*){1}.start)[{1}.length] == 0);", shape.target, sequence));
        if (shape.holds_utf8 && dialect_.wants_utf8) line(format("assay_suppose_utf8(&{});", sequence));
        line(format("assay_set_pointer(ASSAY_ADDRESS({}), {}.start);", place.code, sequence));
    }

    const Harness& harness_;
    const Dialect& dialect_;
    Pools pools_;
    std::set<std::string> loose_pools_;
    std::string sequences_;
    std::string text_;
    std::size_t depth_ = 0;
    unsigned names_ = 0;
};

} // namespace

std::string harness_text(const Harness& harness, const Dialect& dialect) { return Writer(harness, dialect).run(); }

// An annotation's text may have no numeric escapes.
std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char each : text) {
        if (each == '"' || each == '\\' || each == '?') literal += '\\';
        literal += each == '\n' || each == '\r' ? ' ' : each;
    }
    return literal + '"';
}

} // namespace assay::generator
