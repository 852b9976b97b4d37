#include "verify/counterexample.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr double shrinking_seconds = 0.05;
constexpr std::size_t most_frames = 50;

Integer as_declared(Term variable, const Integer& bits) {
    return variable->prefers_signed ? bits.wrap_signed(variable->width) : bits;
}

} // namespace

SourceLine source_line(const Program& program, LocationId location) {
    const Location& where = program.locations[location];
    return {where.file, where.line, where.column, ""};
}

std::vector<SourceLine> call_stack(const Program& program, const Place& place) {
    std::vector<SourceLine> stack;
    for (const Place* frame = &place; frame != nullptr && stack.size() < most_frames; frame = frame->caller.get()) {
        // The runtime has no source lines, and is not the user's concern.
        if (frame->location == 0) continue;
        stack.push_back(source_line(program, frame->location));
        if (frame->function != nullptr) stack.back().function = frame->function->name;
    }
    return stack;
}

Model shrink(const Query& query, const Model& model, const Deadline& deadline) {
    const Deadline limit = deadline.within(shrinking_seconds);
    const std::vector<Term> conditions = query.conditions();
    std::vector<Term> variables = variables_of(conditions);
    // An input that does not matter is left out, which makes it zero.
    Model best;
    Evaluator original(model);
    for (const Term variable : variables) best.emplace(variable, original.value(variable));
    const auto try_value = [&](Term variable, const Integer& value) {
        Model changed = best;
        changed[variable] = value.wrap(variable->width);
        if (!Evaluator(changed).holds_all(conditions)) return false;
        best = std::move(changed);
        return true;
    };
    std::erase_if(variables,
                  [&](Term variable) { return variable->has_address || limit.has_passed() || try_value(variable, 0); });
    for (const Term variable : variables) {
        Integer good = as_declared(variable, best[variable]);
        Integer bad = 0;
        for (int small = 1; small <= 16 && small < abs(good); ++small) {
            if (try_value(variable, small * good.sign())) good = small * good.sign();
        }
        while (abs(good - bad) > 1 && !limit.has_passed()) {
            const Integer middle = (good + bad) >> 1;
            (try_value(variable, middle) ? good : bad) = middle;
        }
        if (limit.has_passed()) break;
    }
    return best;
}

std::vector<InputValue> describe_inputs(const Program& program, const Record& record, const Query& query,
                                        std::size_t count, Evaluator& run) {
    const std::vector<Term> cone = cone_of(query.conditions());
    const auto matters = [&](Term variable) { return is_in(cone, variable); };
    std::vector<InputValue> described;
    for (const Input& input : std::span(record.inputs).first(count)) {
        if (!run.holds(input.moment.path->condition)) continue;
        if (input.name.is_implicit && std::ranges::none_of(input.variables, matters)) continue;
        InputValue& shown = described.emplace_back();
        shown = {input.name.variable,
                 input.name.type,
                 {},
                 source_line(program, input.moment.place.location),
                 input.name.is_implicit};
        for (const Term variable : input.variables)
            shown.values.push_back(as_declared(variable, run.value(variable)).to_string());
    }
    return described;
}

} // namespace assay
