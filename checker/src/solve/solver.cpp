#include "solve/solver.hpp"

#include "sat/blaster.hpp"

#include <algorithm>
#include <stdexcept>

namespace assay {
namespace {

// A product or quotient of this many gates, about 16 by 16 bits, is beyond bit-blasting.
constexpr std::size_t wide_gate_count = 1000;
constexpr double first_turn_seconds = 0.05;
// The engine that is less likely to answer gets this share of the other's time.
constexpr double follower_share = 0.25;
constexpr unsigned first_attempts = 100;

} // namespace

bool Solver::is_wide_arithmetic(Term term) {
    if (term->arity == 0) return false;
    if (const auto found = is_wide_.find(term); found != is_wide_.end()) return found->second;
    const bool is_wide = gate_count(term) >= wide_gate_count ||
                         std::ranges::any_of(term->operands(), [this](Term each) { return is_wide_arithmetic(each); });
    return is_wide_.emplace(term, is_wide).first->second;
}

Answer Solver::take_turns(const Query& query, const Deadline& deadline) {
    const bool is_wide =
        std::ranges::any_of(query.conditions(), [this](Term each) { return is_wide_arithmetic(each); });
    bool& integer_leads = integer_leads_[is_wide ? 1 : 0];
    double seconds = first_turn_seconds;
    unsigned effort = 0;
    for (unsigned round = 0; !deadline.has_passed(); ++round, seconds *= 3) {
        for (const bool is_leader : {true, false}) {
            const bool is_integer = is_leader == integer_leads;
            if (choice_ == (is_integer ? EngineChoice::sat : EngineChoice::integer)) continue;
            const Deadline turn = deadline.within(is_leader ? seconds : seconds * follower_share);
            Answer answer = is_integer ? integer_.solve(query, effort, turn) : sat_.solve(query, turn);
            if (!answer.is_unknown()) {
                if (!is_leader && (round > 0 || !is_wide || is_integer)) integer_leads = is_integer;
                return answer;
            }
            if (is_integer && !turn.has_passed()) ++effort;
        }
        const auto attempts = first_attempts << std::min(round, 6U);
        if (std::optional<Model> model = samples_.explore(query, attempts)) return Answer::possible(std::move(*model));
    }
    return {};
}

Answer Solver::solve(const Query& query, const Deadline& deadline) {
    if (query.goal->is_false()) return Answer::impossible();
    if (std::optional<Model> model = samples_.find(query)) return Answer::possible(std::move(*model));
    Answer answer = take_turns(query, deadline);
    if (answer.is_possible()) {
        if (!Evaluator(answer.model).holds_all(query.conditions())) {
            throw std::logic_error("an engine gave an input that does not meet its query");
        }
        samples_.keep(answer.model);
    }
    return answer;
}

} // namespace assay
