// The primitives that make inputs and name them.
#include "exec/executor.hpp"
#include "exec/primitives.hpp"

#include <fmt/core.h>

#include <bit>

namespace assay {
namespace {

const std::string lasting_name = "an argument's memory";

} // namespace

std::size_t Executor::begin_input(InputName name, const Step& step) {
    if (!next_input_name_.empty()) name.variable = std::exchange(next_input_name_, "");
    if (memory_.scopes().hides_inputs()) {
        name.is_implicit = true;
        if (name.variable.empty()) name.variable = "a value that a contract, a stub or a loop left open";
    }
    record_.inputs.push_back({std::move(name), step.moment(), {}});
    return record_.inputs.size() - 1;
}

void Executor::add_to_input(InputPiece piece, const Step& step) {
    piece.guard = terms_.bit_and(step.state.path->condition, piece.guard != nullptr ? piece.guard : terms_.truth(true));
    record_.inputs[open_input_ ? *open_input_ : begin_input({}, step)].pieces.push_back(std::move(piece));
}

Term Executor::pick(Term most, Step& step) {
    const auto width = unsigned(std::bit_width(literal(most)));
    const Term picked = width == 0 ? terms_.constant(1, 0) : terms_.variable(width);
    add_to_input({.value = picked, .is_choice = true}, step);
    step.assume(terms_.ule(terms_.zext(picked, 64), most));
    return terms_.zext(picked, 64);
}

void Executor::input_words(Term pointer, Term count, std::uint64_t size, bool is_signed, Step& step) {
    const Integer& most = count->bounds.as_unsigned.high;
    if (!Memory::has_few_words(terms_.constant(64, most))) {
        return add_to_input({.value = count, .words = memory_.scramble(step, pointer, count, size, is_signed, false)},
                            step);
    }
    for (std::uint64_t index = 0; index < most.low_word(); ++index) {
        const Term variable = terms_.variable(unsigned(size * 8), is_signed);
        const Term is_wanted = terms_.ult(terms_.constant(64, index), count);
        add_to_input({.value = variable, .guard = is_wanted}, step);
        memory_.store_if(is_wanted, step, terms_.add(pointer, index * size), {variable});
    }
}

void Executor::input_globals(Step& step) {
    for (const GlobalId id : data_near({harness_})) {
        const Global& global = program_.globals[id];
        if (!global.may_change()) continue;
        record_.has_arbitrary_globals = true;
        const Term start = memory_.objects()[id].address;
        if (global.words.empty()) {
            memory_.scramble(step, start, terms_.constant(64, global.size), 1, false, false);
            continue;
        }
        Input input{{global.name, "before the call", false, true}, step.moment(), {}};
        for (const auto [offset, size, bits, is_signed, is_padding, is_pointer] : global.words) {
            input.pieces.push_back({terms_.variable(bits, is_signed)});
            memory_.store(step, terms_.add(start, offset),
                          {terms_.resize(input.pieces.back().value, size * 8, is_signed)}, 1);
        }
        record_.inputs.push_back(std::move(input));
        // Arbitrary bytes would make a string or a container invalid, and so would a static local's guard.
        memory_.objects()[id].is_unknown =
            global.symbol.starts_with("_ZGV") ||
            (global.words.size() > 1 && std::ranges::any_of(global.words, &Word::is_pointer));
    }
}

std::size_t Executor::bound(std::uint64_t kind) {
    const InputBounds& bounds = options_.bounds;
    const std::array<std::pair<unsigned, const char*>, 4> limits{{{bounds.elements, "containers of up to {} elements"},
                                                                  {bounds.bytes, "strings of up to {} bytes"},
                                                                  {bounds.depth, "recursive types up to {} deep"},
                                                                  {options_.trace_steps, "traces of up to {} steps"}}};
    const auto [limit, words] = limits.at(kind);
    record_.bounds.insert(fmt::format(fmt::runtime(words), limit));
    return limit;
}

bool Executor::call_input_primitive(std::string_view name, const std::vector<Term>& arguments, Step& step) {
    State& state = step.state;
    const auto text = [&](std::size_t index) { return memory_.peek_string(state, arguments.at(index)); };
    if (name == "__assay_input") {
        const bool is_signed = literal(arguments.at(3)) != 0;
        const Term variable = terms_.variable(unsigned(literal(arguments[2])), is_signed);
        add_to_input({variable}, step);
        memory_.store(step, arguments[0], {terms_.resize(variable, unsigned(literal(arguments[1]) * 8), is_signed)}, 1);
    } else if (name == "__assay_punctuate") {
        if (open_input_) add_to_input({.mark = char(literal(arguments.at(0))), .name = text(1)}, step);
    } else if (name == "__assay_input_words") {
        input_words(arguments.at(0), arguments.at(1), literal(arguments.at(2)), literal(arguments.at(3)) != 0, step);
    } else if (name == "__assay_pick" || name == "__assay_pick_alternative") {
        const std::optional<VariantChoice>& variant = options_.variant;
        if (name != "__assay_pick" && variant && literal(arguments.at(0)) + 1 == variant->count &&
            !has_fixed_variant_) {
            has_fixed_variant_ = true;
            state.registers = {{terms_.constant(64, variant->index)}};
            add_to_input({.value = state.registers.front().bits, .is_choice = true}, step);
        } else {
            state.registers = {{pick(arguments.at(0), step)}};
        }
    } else if (name == "__assay_keep_apart") {
        if (state.may_split(literal(arguments.at(1)))) state.enter_case(literal(arguments[0]), literal(arguments[1]));
    } else if (name == "__assay_bound") {
        state.registers = {{terms_.constant(64, bound(literal(arguments.at(0))))}};
    } else if (name == "__assay_name_input") {
        const std::uint64_t index = literal(arguments.at(1));
        const std::optional<GlobalId> function = function_at(state, arguments[0]);
        const bool is_named = function && index < program_.globals[*function].function.parameter_names.size() &&
                              !program_.globals[*function].function.parameter_names[index].empty();
        next_input_name_ = arguments[0]->is_zero() ? ""
                           : is_named              ? program_.globals[*function].function.parameter_names[index]
                                                   : fmt::format("argument {}", index + 1);
        next_input_name_ += text(2);
    } else if (name == "__assay_note") {
        begin_input({text(0), text(1)}, step);
    } else if (name == "__assay_leave_out_faults") {
        state.leaves_out_faults = literal(arguments.at(0)) != 0;
    } else if (name == "__assay_trust") {
        record_.trusted.insert(text(0) + text(1));
    } else if (name == "__assay_lasting_storage") {
        const ObjectId id =
            memory_.allocate(state, Object::Storage::lasting, &lasting_name, arguments.at(0), literal(arguments.at(1)));
        state.registers = {{memory_.objects()[id].address}};
    } else if (name == "__assay_input_globals") {
        input_globals(step);
    } else {
        return false;
    }
    return true;
}

} // namespace assay
