#include "solve/solver.hpp"

#include "sat/blaster.hpp"
#include "solve/enumerate.hpp"
#include "solve/small_models.hpp"

#include <algorithm>
#include <stdexcept>

namespace assay {
namespace {

constexpr double first_turn_seconds = 0.05;
constexpr double turn_growth = 3;
// An engine that is not the first gets this share of the first one's time.
constexpr double follower_share = 0.25;
constexpr unsigned first_attempts = 100;
// From this many additions on, carries cost SAT more than a linear query costs the integer engine.
constexpr unsigned long_sum = 3;

} // namespace

Solver::Solver(Terms& terms, EngineChoice choice) : terms_(terms), samples_(terms), integer_(terms) {
    orders_ = {{{Engine::sat, Engine::integer},
                {Engine::integer, Engine::linear, Engine::sat},
                {Engine::linear, Engine::sat, Engine::integer},
                {Engine::integer, Engine::coarse_sat, Engine::sat}}};
    if (choice != EngineChoice::automatic) orders_.fill({choice == EngineChoice::sat ? Engine::sat : Engine::integer});
}

void Solver::Traits::include(const Traits& other) {
    has_amounts |= other.has_amounts;
    has_wide_products |= other.has_wide_products;
    has_logic |= other.has_logic;
    summands = std::max(summands, other.summands);
}

Solver::Traits Solver::traits_of(Term term) {
    Traits traits{term->width >= LinearEngine::least_amount_width};
    if (term->arity == 0) return traits;
    if (const auto found = traits_.find(term); found != traits_.end()) return found->second;
    for (const Term operand : term->operands()) traits.include(traits_of(operand));
    const Op op = term->op;
    traits.has_wide_products |= is_wide(term);
    traits.has_logic |= term->width > 1 && (op == Op::ite || (op >= Op::bit_and && op <= Op::concat));
    if ((op == Op::add || op == Op::sub) && std::ranges::none_of(term->operands(), &Node::is_constant))
        ++traits.summands;
    return traits_.emplace(term, traits).first->second;
}

Solver::QueryKind Solver::kind_of(std::span<const Term> conditions) {
    Traits traits;
    for (const Term condition : conditions) traits.include(traits_of(condition));
    if (traits.has_wide_products) return QueryKind::products;
    if (traits.summands >= long_sum && !traits.has_logic) return QueryKind::sums;
    return traits.has_amounts ? QueryKind::amounts : QueryKind::words;
}

Answer Solver::take_turns(const Query& query, const Deadline& deadline) {
    const std::vector<Term> conditions = query.conditions();
    const QueryKind kind = kind_of(conditions);
    const bool is_wide = kind == QueryKind::products;
    std::vector<Engine>& order = orders_.at(std::size_t(kind));
    std::vector<Engine> left = order;
    double seconds = first_turn_seconds;
    unsigned effort = 0;
    // A query that outlasts its first round is worth a closer look.
    Query confined = query;
    std::unordered_map<Term, Interval> ranges;
    for (unsigned round = 0; !deadline.has_passed(); ++round, seconds *= turn_growth) {
        for (const Engine engine : std::vector(left)) {
            const Deadline turn = deadline.within(engine == left.front() ? seconds : seconds * follower_share);
            SatEngine& sat = engine == Engine::sat ? sat_ : coarse_sat_;
            if (engine != Engine::integer && is_wide && left.size() > 1 && !sat.can_start(query, turn)) continue;
            Answer answer = engine == Engine::integer  ? integer_.solve(query, effort, turn)
                            : engine == Engine::linear ? linear_.solve(query, turn)
                                                       : sat.solve(confined, turn);
            const bool is_spurious =
                engine == Engine::coarse_sat && answer.is_possible() && !Evaluator(answer.model).holds_all(conditions);
            if (is_spurious || (engine == Engine::linear && answer.is_unknown() && !turn.has_passed())) {
                std::erase(left, engine);
            } else if (!answer.is_unknown()) {
                const auto winner = std::ranges::find(order, engine);
                std::rotate(order.begin(), winner, winner + 1);
                return answer;
            }
            if (engine == Engine::integer && !turn.has_passed()) ++effort;
        }
        // A skeleton that does not do is mostly found out at once, so one that lasts deserves a longer turn.
        if (is_wide && order.size() > 1 && skeletons_.refutes(query, deadline.within(seconds * turn_growth)))
            return Answer::impossible();
        if (round == 0)
            std::ranges::copy(confine_ordered_variables(terms_, conditions), std::back_inserter(confined.path));
        if (round == 0 && std::ranges::count(order, Engine::integer) != 0) {
            ranges = integer_.bound_variables(query, deadline.within(seconds * follower_share));
        }
        if (Answer answer = enumerate(query, ranges, deadline.within(seconds * turn_growth)); !answer.is_unknown())
            return answer;
        const unsigned attempts = first_attempts << std::min(round, 8U);
        if (auto model = samples_.explore(query, attempts, deadline.within(seconds * follower_share)))
            return Answer::possible(std::move(*model));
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
