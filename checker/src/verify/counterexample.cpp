#include "verify/counterexample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace assay {
namespace {

constexpr double shrinking_seconds = 0.05;
constexpr std::size_t most_frames = 50;
constexpr int longest_listed_array = 4096;

Integer as_declared(Term variable, const Integer& bits) {
    return variable->prefers_signed ? bits.wrap_signed(variable->width) : bits;
}

// Adds the elements to `values` unless there are too many, and spells them. Each word that was never read is zero.
std::string describe_array(const InputPiece& array, Evaluator& run, std::vector<std::string>& values) {
    const Integer count = run.value(array.value);
    std::map<Integer, std::string> known;
    for (const ArbitraryWords::Read& read : array.words->reads()) {
        const Integer index = run.value(read.offset) >> std::countr_zero(array.words->word_size());
        if (index < count) known.emplace(index, as_declared(read.variable, run.value(read.variable)).to_string());
    }
    for (Integer index = 0; count <= longest_listed_array && index < count; index += 1)
        values.push_back(known.contains(index) ? known[index] : "0");
    std::string text;
    for (const auto& [index, value] : known) text += fmt::format("[{}] = {}, ", index.to_string(), value);
    return count == 0 ? "" : text + (known.empty() ? "zeros" : "and zeros");
}

// A value with its structure, such as {fixed = 1, rates = {2, 3}}.
class Spelling {
public:
    void add_number(const Integer& bits, const std::string& digits) {
        if (!open_.ends_with('"')) return add_item(digits);
        const std::uint64_t code = bits.low_word();
        const bool is_plain = code >= ' ' && code <= '~' && code != '"' && code != '\\';
        text_ += is_plain ? std::string(1, char(code)) : fmt::format("\\x{:02x}", code);
    }

    void add_mark(char mark, const std::string& name) {
        const bool names_member = mark == '=' || mark == '#';
        if (open_.ends_with('#') && (names_member || mark == '}')) close('}');
        if (mark == '}' || mark == ']' || mark == ')' || (mark == '"' && open_.ends_with('"'))) return close(mark);
        add_item(names_member ? name + " = " : name);
        if (mark == 0 || mark == '=') return;
        text_ += mark == '#' ? '{' : mark;
        open_ += mark;
    }

    const std::string& text() const { return text_; }

private:
    void add_item(const std::string& item) {
        const bool is_first = text_.empty() || std::string_view("{[( ").find(text_.back()) != std::string_view::npos;
        text_ += (is_first || open_.ends_with('"') ? "" : ", ") + item;
    }

    void close(char mark) {
        text_ += mark;
        if (!open_.empty()) open_.pop_back();
    }

    std::string text_;
    // The marks that are not closed yet, innermost last.
    std::string open_;
};

void describe_pieces(const std::vector<InputPiece>& pieces, Evaluator& run, InputValue& shown) {
    Spelling spelling;
    bool needs_text = false;
    for (const InputPiece& piece : pieces) {
        if (piece.guard != nullptr && !run.holds(piece.guard)) continue;
        needs_text |= piece.is_choice || piece.mark == '(' || piece.mark == '=' || piece.mark == '#';
        if (piece.words) {
            spelling.add_mark(0, describe_array(piece, run, shown.values));
            needs_text |= run.value(piece.value) > longest_listed_array;
        } else if (piece.value != nullptr) {
            const Integer bits = run.value(piece.value);
            shown.values.push_back(as_declared(piece.value, bits).to_string());
            if (!piece.is_choice) spelling.add_number(bits, shown.values.back());
        } else {
            spelling.add_mark(piece.mark, piece.name);
        }
    }
    if (needs_text)
        shown.text = spelling.text().empty() && !shown.values.empty() ? shown.values.front() : spelling.text();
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
    const auto matters = [&](const InputPiece& piece) { return piece.value != nullptr && is_in(cone, piece.value); };
    std::vector<InputValue> described;
    for (const Input& input : std::span(record.inputs).first(count)) {
        if (!run.holds(input.moment.path->condition)) continue;
        if (input.name.is_implicit && std::ranges::none_of(input.pieces, matters)) continue;
        InputValue& shown = described.emplace_back();
        shown.name = input.name.variable;
        shown.type = input.name.type;
        shown.source = source_line(program, input.moment.place.location);
        shown.implicit = input.name.is_implicit;
        describe_pieces(input.pieces, run, shown);
    }
    return described;
}

} // namespace assay
