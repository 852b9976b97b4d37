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

void Executor::name_input(const PrimitiveCall& call) {
    const std::uint64_t index = call.number(1);
    const std::optional<GlobalId> function = function_at(call.step.state, call[0]);
    const bool is_named = function && index < program_.globals[*function].function.parameter_names.size() &&
                          !program_.globals[*function].function.parameter_names[index].empty();
    next_input_name_ = call[0]->is_zero() ? ""
                       : is_named         ? program_.globals[*function].function.parameter_names[index]
                                          : fmt::format("argument {}", index + 1);
    next_input_name_ += call.text(2);
}

void Executor::define_input_primitives() {
    using Call = const PrimitiveCall&;
    primitives_["__assay_input"] = [this](Call call) {
        const Term variable = terms_.variable(unsigned(call.number(2)), call.flag(3));
        add_to_input({variable}, call.step);
        memory_.store(call.step, call[0], {terms_.resize(variable, unsigned(call.number(1) * 8), call.flag(3))}, 1);
    };
    primitives_["__assay_punctuate"] = [this](Call call) {
        if (open_input_) add_to_input({.mark = char(call.number(0)), .name = call.text(1)}, call.step);
    };
    primitives_["__assay_input_words"] = [this](Call call) {
        input_words(call[0], call[1], call.number(2), call.flag(3), call.step);
    };
    primitives_["__assay_pick"] = [this](Call call) { call.give(pick(call[0], call.step)); };
    primitives_["__assay_pick_alternative"] = [this](Call call) {
        const std::optional<VariantChoice>& variant = options_.variant;
        if (!variant || call.number(0) + 1 != variant->count || std::exchange(has_fixed_variant_, true))
            return call.give(pick(call[0], call.step));
        const Term index = terms_.constant(64, variant->index);
        add_to_input({.value = index, .is_choice = true}, call.step);
        call.give(index);
    };
    primitives_["__assay_keep_apart"] = [](Call call) {
        if (call.step.state.may_split(call.number(1))) call.step.state.enter_case(call.number(0), call.number(1));
    };
    primitives_["__assay_bound"] = [this](Call call) { call.give(terms_.constant(64, bound(call.number(0)))); };
    primitives_["__assay_name_input"] = [this](Call call) { name_input(call); };
    primitives_["__assay_note"] = [this](Call call) { begin_input({call.text(0), call.text(1)}, call.step); };
    primitives_["__assay_leave_out_faults"] = [](Call call) { call.step.state.leaves_out_faults = call.flag(0); };
    primitives_["__assay_trust"] = [this](Call call) { record_.trusted.insert(call.text(0) + call.text(1)); };
    primitives_["__assay_lasting_storage"] = [this](Call call) {
        const ObjectId id =
            memory_.allocate(call.step.state, Object::Storage::lasting, &lasting_name, call[0], call.number(1));
        call.give(memory_.objects()[id].address);
    };
    primitives_["__assay_input_globals"] = [this](Call call) { input_globals(call.step); };
}

} // namespace assay
