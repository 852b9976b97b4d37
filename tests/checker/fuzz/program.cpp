#include "program.hpp"

#include "target/run.hpp"
#include "text.hpp"

namespace fuzz {

U32 Program::input_count() const {
    U32 count = 1;
    for (const Input& input : inputs) count <<= input.bits;
    return count;
}

std::optional<U32> Program::input_number(const std::vector<U128>& values) const {
    if (values.size() != inputs.size()) return std::nullopt;
    U32 number = 0;
    for (std::size_t index = inputs.size(); index-- > 0;) {
        const U128 offset = values[index] - inputs[index].low;
        if (offset >> inputs[index].bits != 0) return std::nullopt;
        number = number << inputs[index].bits | U32(offset);
    }
    return number;
}

std::string Program::input_number_expression() const {
    std::string sum;
    U32 weight = 1;
    for (const Input& input : inputs) {
        sum += fill("{}(U32({}) - {}U) * {}", {sum.empty() ? "" : " + ", input.name, U32(input.low), weight});
        weight <<= input.bits;
    }
    return sum;
}

Line Program::new_check(const std::string& condition) {
    if (check_count == max_checks) return {fill("CHECK_IF_REACHED({});", {condition})};
    const unsigned number = check_count++;
    return {.text = fill("CHECK({}, {});", {number, condition}), .check = U64(1) << number};
}

U64 Program::required_checks() const {
    U64 checks = 0;
    for (const Line& line : lines) checks |= line.check;
    return checks;
}

std::string Program::source(const std::string& name) const {
    std::string text = fill("namespace in_{} {{\n", {name});
    std::size_t depth = 0;
    for (const Line& line : lines) {
        if (line.text.empty()) continue;
        if (line.text.starts_with('}')) --depth;
        text += std::string(4 * depth, ' ');
        text += line.text.starts_with("ASSAY_PROOF") ? fill(line.text, {name}) : line.text;
        text += '\n';
        if (line.text.ends_with('{')) ++depth;
    }
    return text + "}\n";
}

std::string batch_name(std::size_t index) { return fill("program_{}", {index}); }

std::string batch_source(const std::vector<Program>& programs) {
    std::string text;
    for (std::size_t index = 0; index < programs.size(); ++index) text += programs[index].source(batch_name(index));
    return text;
}

} // namespace fuzz
