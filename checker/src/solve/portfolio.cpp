#include "solve/portfolio.hpp"

#include "solve/enumerate.hpp"
#include "solve/small_models.hpp"

#include <algorithm>
#include <stdexcept>

namespace assay {
namespace {

// Most queries that one engine finds hard are trivial for another, so turns begin short. For wide products the
// integer engine is nearly always the right one.
constexpr double short_turn_seconds = 0.002;
constexpr double full_turn_seconds = 0.05;
constexpr double turn_growth = 3;
// An engine that is not the first gets this share of the first one's time.
constexpr double follower_share = 0.25;
constexpr unsigned first_attempts = 100;

} // namespace

Portfolio::Portfolio(Terms& terms, EngineChoice choice) : terms_(terms), samples_(terms), integer_(terms) {
    using enum Engine;
    lineups_ = {{QueryKind::words, {{sat, integer}, short_turn_seconds}},
                {QueryKind::sums, {{integer, linear, sat}, short_turn_seconds}},
                {QueryKind::amounts, {{linear, sat, integer}, short_turn_seconds}},
                {QueryKind::products, {{integer, coarse_sat, sat}, full_turn_seconds}},
                {QueryKind::scrambled_products, {{integer, sat, coarse_sat}, short_turn_seconds}}};
    if (choice == EngineChoice::automatic) return;
    for (auto& [kind, lineup] : lineups_) lineup = {{choice == EngineChoice::sat ? sat : integer}, full_turn_seconds};
}

Answer Portfolio::take_turns(const Query& query, const Deadline& deadline) {
    const std::vector<Term> conditions = query.conditions();
    const QueryKind kind = kinds_.of(conditions);
    const bool is_wide = kind >= QueryKind::products;
    auto& [order, first_turn_seconds] = lineups_.at(kind);
    std::vector<Engine> left = order;
    double seconds = first_turn_seconds;
    unsigned effort = 0;
    // A query that outlasts its first round is worth a closer look.
    Query confined = query;
    std::optional<std::unordered_map<Term, Interval>> ranges;
    for (unsigned round = 0; !deadline.has_passed(); ++round, seconds *= turn_growth) {
        const bool is_short = seconds < full_turn_seconds;
        const double follower_seconds =
            is_short && kind == QueryKind::scrambled_products ? seconds * 2 : seconds * follower_share;
        for (const Engine engine : std::vector(left)) {
            const double start = Deadline::now();
            const Deadline turn = deadline.within(engine == left.front() ? seconds : follower_seconds);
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
                first_turn_seconds =
                    std::clamp((Deadline::now() - start) * turn_growth, first_turn_seconds, full_turn_seconds);
                return answer;
            }
            if (engine == Engine::integer && !turn.has_passed()) ++effort;
        }
        if (round == 0)
            std::ranges::copy(confine_ordered_variables(terms_, conditions), std::back_inserter(confined.path));
        const unsigned attempts = first_attempts << std::min(round, 8U);
        if (auto model = samples_.explore(query, attempts, deadline.within(seconds * follower_share)))
            return Answer::possible(std::move(*model));
        if (is_short) continue;
        // A skeleton that does not do is mostly found out at once, so one that lasts deserves a longer turn.
        if (is_wide && order.size() > 1 && skeletons_.refutes(query, deadline.within(seconds * turn_growth)))
            return Answer::impossible();
        if (!ranges) {
            ranges.emplace();
            if (std::ranges::count(order, Engine::integer) != 0)
                ranges = integer_.bound_variables(query, deadline.within(seconds * follower_share));
        }
        if (Answer answer = enumerate(query, *ranges, deadline.within(seconds * turn_growth)); !answer.is_unknown())
            return answer;
    }
    return {};
}

Answer Portfolio::solve(const Query& query, const Deadline& deadline) {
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
