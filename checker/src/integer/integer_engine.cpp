#include "integer/integer_engine.hpp"

#include "integer/branch.hpp"
#include "integer/case.hpp"
#include "integer/dive.hpp"
#include "integer/products.hpp"
#include "term/evaluate.hpp"

#include <algorithm>

namespace assay {
namespace {

// With this few open conditions, or one that this many terms wait for, splitting is cheaper than trying gates.
constexpr std::size_t few_conditions = 3;
constexpr unsigned widely_shared = 8;
constexpr std::size_t most_cached_cases = 1500;
constexpr std::size_t most_lemmas = 200;

// Is there an input on which the given conditions and the goal hold?
struct Problem {
    std::vector<Term> given;
    // Those of the given conditions that came from the goal.
    std::vector<Term> focus;
    Term goal;

    Problem with_goal(Term other) const { return {given, focus, other}; }
    Problem taking(Term condition) const {
        Problem result = *this;
        result.given.push_back(condition);
        return result;
    }
};

Term most_shared(const OpenConditions& open) {
    const auto rank = [](const std::pair<Term, unsigned>& entry) {
        return std::pair{entry.second, -std::int64_t{entry.first->id}};
    };
    return open.innermost.empty() ? nullptr : std::ranges::max(open.innermost, {}, rank).first;
}

std::vector<Term> variables_of(std::span<const Term> roots) {
    std::vector<Term> cone = cone_of(roots);
    std::erase_if(cone, [](Term term) { return term->op != Op::variable; });
    return cone;
}

// The answer for a problem that was cut in two. An undecided half does not stop the search for an input.
template <class Second>
Answer either(Answer first, const Second& solve_second) {
    if (first.is_possible()) return first;
    Answer second = solve_second();
    return second.is_impossible() ? std::move(first) : std::move(second);
}

} // namespace

class IntegerEngine::Search {
public:
    explicit Search(Terms& terms) : terms_(terms) {}

    Answer run(const Query& query, unsigned effort, const Deadline& deadline) {
        deadline_ = deadline;
        effort_ = effort;
        original_ = query.conditions();
        lemmas_.assign(query.lemmas.end() - std::ptrdiff_t(std::min(query.lemmas.size(), most_lemmas)),
                       query.lemmas.end());
        if (cases_.size() > most_cached_cases) cases_.clear();
        try {
            return solve({{original_.begin(), original_.end() - 1}, {}, query.goal});
        } catch (const OutOfTime&) {
            return {};
        }
    }

private:
    std::shared_ptr<Case> case_of(std::vector<Term> given) {
        std::ranges::sort(given, {}, &Node::id);
        given.erase(std::unique(given.begin(), given.end()), given.end());
        if (const auto found = cases_.find(given); found != cases_.end()) return found->second;
        auto made = std::make_shared<Case>(terms_, given, deadline_);
        if (cases_.size() <= most_cached_cases) cases_.emplace(std::move(given), made);
        return made;
    }

    Answer solve(const Problem& problem) {
        deadline_.enforce();
        const std::shared_ptr<Case> current = case_of(problem.given);
        if (current->is_contradictory()) return Answer::impossible();
        const std::optional<bool> known = current->truth(problem.goal);
        if (known == false) return Answer::impossible();
        if (is_connective(problem.goal)) return take_apart(*current, problem);

        std::vector<Term> roots = problem.focus;
        roots.push_back(problem.goal);
        const OpenConditions open = current->open_conditions(roots);
        const Term shared = most_shared(open);
        const auto is_widely_shared = [](const auto& entry) { return entry.second >= widely_shared; };
        if (shared != nullptr &&
            (open.count <= few_conditions || std::ranges::any_of(open.innermost, is_widely_shared))) {
            return split(problem, shared);
        }
        current->complete();
        Relaxation relaxation = relax(*current, problem.goal);
        if (current->is_contradictory() || is_refuted(relaxation, Growth::modest)) return Answer::impossible();
        Evaluator guess = evaluator_at(*current, rounded_solution(relaxation));
        if (guess.holds_all(original_)) return Answer::possible(guess.model());
        if (shared != nullptr) return split(problem, shared);
        return work_harder(*current, problem, std::move(guess));
    }

    Answer split(const Problem& problem, Term condition) {
        return either(solve(problem.taking(condition)),
                      [&] { return solve(problem.taking(terms_.bit_not(condition))); });
    }

    Answer take_apart(Case& current, const Problem& problem) {
        const bool is_negated = problem.goal->op == Op::bit_not;
        const Term connective = is_negated ? problem.goal->operand[0] : problem.goal;
        const auto [a, b, c] = connective->operand;
        const auto both = [&](Term first, Term second) {
            return solve(problem.with_goal(terms_.bit_and(first, second)));
        };
        const auto signed_as_goal = [&](Term part) { return is_negated ? terms_.bit_not(part) : part; };
        if (connective->op != Op::bit_and) {
            const bool is_ite = connective->op == Op::ite;
            const Term then = signed_as_goal(is_ite ? b : terms_.bit_not(b));
            const Term otherwise = signed_as_goal(is_ite ? c : b);
            return either(both(a, then), [&] { return both(terms_.bit_not(a), otherwise); });
        }
        if (is_negated) {
            return either(solve(problem.with_goal(terms_.bit_not(a))),
                          [&, second = b] { return solve(problem.with_goal(terms_.bit_not(second))); });
        }
        // The deepest conjunct stays the goal, so that it is translated with the others known.
        std::vector<Term> conjuncts;
        append_conjuncts(connective, conjuncts);
        std::ranges::sort(conjuncts, {}, [](Term each) { return std::pair{each->depth, each->id}; });
        Problem next = problem.with_goal(conjuncts.back());
        conjuncts.pop_back();
        for (const Term conjunct : conjuncts) {
            if (current.truth(conjunct) == true) continue;
            next.given.push_back(conjunct);
            next.focus.push_back(conjunct);
        }
        return solve(next);
    }

    Relaxation relax(Case& current, Term goal) {
        if (goal->is_constant()) return current.facts().relax({}, true, deadline_);
        const Polynomial polynomial = current.polynomial_of(goal);
        Relaxation relaxation = current.facts().relax({&polynomial, 1}, true, deadline_);
        current.require(relaxation, goal);
        return relaxation;
    }

    // A disequality is tried on each side. If that fails, the relaxation is left solved.
    static bool is_refuted(Relaxation& relaxation, Growth growth) {
        if (!solve_with_products(relaxation, growth)) return true;
        if (relaxation.nonzero().empty()) return false;
        return std::ranges::all_of(std::array{1, -1}, [&](int sign) {
            Relaxation side = relaxation;
            side.require_at_least(relaxation.nonzero().back() * sign, 1);
            return !solve_with_products(side, growth);
        });
    }

    // Earlier results that hold in this case and speak only of the relaxation's atoms.
    void add_lemmas(Case& current, Relaxation& relaxation, std::span<const Term> variables) {
        for (const Term lemma : lemmas_) {
            if (!std::ranges::includes(variables, variables_of({&lemma, 1}), {}, &Node::id, &Node::id)) continue;
            std::vector<Term> pending{lemma};
            while (!pending.empty()) {
                const Term part = pending.back();
                pending.pop_back();
                if (part->op == Op::bit_and) {
                    pending.insert(pending.end(), {part->operand[0], part->operand[1]});
                } else if (part->op == Op::bit_not && part->operand[0]->op == Op::bit_and) {
                    const auto [a, b, unused] = part->operand[0]->operand;
                    if (current.truth(a) == true) pending.push_back(terms_.bit_not(b));
                    if (current.truth(b) == true) pending.push_back(terms_.bit_not(a));
                } else if (!part->is_constant() && !is_connective(part) &&
                           current.open_conditions({&part, 1}).count == 0 &&
                           relaxation.has_all(current.polynomial_of(part))) {
                    current.require(relaxation, part);
                }
            }
        }
    }

    Evaluator evaluator_at(Case& current, const Point& point) {
        Model model;
        for (const auto& [variable, polynomial] : current.translation().variables()) {
            const auto& [atom, step] = polynomial.summands.front();
            const auto found = point.find(atom);
            const Interval range = current.facts().range_of(polynomial);
            const Integer value =
                found != point.end() ? found->second * step : std::min(std::max(range.low, Integer()), range.high);
            model.emplace(variable, value.wrap(variable->width));
        }
        return Evaluator(std::move(model));
    }

    // A condition that decides one of the given ones that the facts miss: one that the guess breaks, or else one
    // that shares a variable with the goal.
    Term missed_condition(Case& current, std::span<const Term> variables, Evaluator& guess) {
        Term best = nullptr;
        std::pair<unsigned, unsigned> best_rank{1, 0};
        for (const Term condition : current.unexpressed()) {
            const bool is_related = std::ranges::any_of(variables_of({&condition, 1}), [&](Term variable) {
                return std::ranges::binary_search(variables, variable->id, {}, &Node::id);
            });
            const std::pair rank{(guess.holds(condition) ? 0U : 2U) + (is_related ? 1U : 0U), condition->id};
            if (rank < best_rank) continue;
            const Term bare = condition->op == Op::bit_not ? condition->operand[0] : condition;
            const Term deciding =
                is_connective(condition) ? bare->operand[0] : most_shared(current.open_conditions({&condition, 1}));
            if (deciding == nullptr || current.truth(deciding)) continue;
            best = deciding;
            best_rank = rank;
        }
        return best;
    }

    // A condition of a gate that the translation itself made.
    static Term open_gate(Case& current, const Relaxation& relaxation) {
        for (const Gate& gate : std::vector(current.translation().gates())) {
            if (relaxation.has_all(gate.atom.polynomial) && !current.truth(gate.condition)) return gate.condition;
        }
        return nullptr;
    }

    Answer work_harder(Case& current, const Problem& problem, Evaluator guess) {
        std::vector<Term> roots = problem.focus;
        roots.push_back(problem.goal);
        const std::vector<Term> variables = variables_of(roots);
        Relaxation relaxation = relax(current, problem.goal);
        add_lemmas(current, relaxation, variables);
        if (is_refuted(relaxation, Growth::modest)) return Answer::impossible();
        const Term gate = open_gate(current, relaxation);
        const bool can_split = gate != nullptr || missed_condition(current, variables, guess) != nullptr;
        const unsigned scale = can_split ? 1 : 1U << std::min(2 * effort_, 16U);

        if (refute_by_branching(relaxation, 6 * scale)) return Answer::impossible();
        Relaxation plain = relax(current, problem.goal);
        for (unsigned attempt = 0; attempt < (can_split ? 1 : 6 * scale); ++attempt) {
            guess = evaluator_at(current, dive(plain, random_));
            if (guess.holds_all(original_)) return Answer::possible(guess.model());
        }
        if (const Term condition = gate != nullptr ? gate : missed_condition(current, variables, guess)) {
            return split(problem, condition);
        }
        if (is_refuted(relaxation, Growth::generous) || refute_by_branching(relaxation, 6 * scale)) {
            return Answer::impossible();
        }
        return {};
    }

    Terms& terms_;
    Deadline deadline_ = Deadline::after(0);
    unsigned effort_ = 0;
    std::vector<Term> original_;
    std::vector<Term> lemmas_;
    std::map<std::vector<Term>, std::shared_ptr<Case>> cases_;
    Random random_;
};

IntegerEngine::IntegerEngine(Terms& terms) : search_(std::make_unique<Search>(terms)) {}
IntegerEngine::~IntegerEngine() = default;

Answer IntegerEngine::solve(const Query& query, unsigned effort, const Deadline& deadline) {
    return search_->run(query, effort, deadline);
}

} // namespace assay
