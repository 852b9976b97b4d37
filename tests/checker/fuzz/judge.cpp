#include "judge.hpp"

#include "text.hpp"

#include <algorithm>

namespace fuzz {

std::string true_verdict(const Program& program, const Runs& runs) {
    const auto some_input = [&](Outcome outcome) { return std::ranges::count(runs, outcome, &Run::outcome) != 0; };
    if (some_input(Outcome::disputed)) return "disputed";
    if (some_input(Outcome::failed)) return "failed";
    U64 unreached = program.required_checks();
    for (const Run& run : runs) unreached &= ~run.reached_checks;
    return some_input(Outcome::passed) && unreached == 0 ? "proved" : "vacuous";
}

Judgement judge(const Program& program, const Runs& runs, const Answer& answer) {
    using enum Judgement::Kind;
    // To a user these are `unknown`, but they are bugs all the same.
    if (answer.reason.starts_with("the worker") || answer.reason.starts_with("the checker stopped"))
        return {wrong, "crashed"};
    if (answer.verdict == "unknown" || answer.verdict == "unsupported") return {undecided, answer.verdict};
    const std::string truth = true_verdict(program, runs);
    if (answer.verdict != truth) return {wrong, fill("{}, but natively {}", {answer.verdict, truth})};
    if (truth == "failed") {
        const auto input = program.input_number(answer.inputs);
        if (!input || runs[*input].outcome != Outcome::failed)
            return {wrong, "failed, with a counterexample that does not fail natively"};
    }
    return {right};
}

} // namespace fuzz
