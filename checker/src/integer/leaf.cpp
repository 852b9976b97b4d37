// What the search does with one case: relax it and, if that has a solution, look closer or choose the next split.
#include "integer/branch.hpp"
#include "integer/products.hpp"
#include "integer/search.hpp"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

// How many cuts and dives the least effort allows.
constexpr unsigned first_tries = 6;
// A case that the first few cuts do not refute mostly has an input.
constexpr unsigned dives_for_each_cut = 8;

// A disequality is tried on each side. If that fails, the relaxation is left solved.
bool is_refuted(Relaxation& relaxation, Growth growth) {
    if (!solve_with_products(relaxation, growth)) return true;
    if (relaxation.nonzero().empty()) return false;
    return std::ranges::all_of(std::array{1, -1}, [&](int sign) {
        Relaxation side = relaxation;
        side.require_at_least(relaxation.nonzero().back() * sign, 1);
        return !solve_with_products(side, growth);
    });
}

Evaluator input_at(Case& current, const Point& point) {
    Model model;
    for (const auto& [variable, polynomial] : current.translation().variables()) {
        Integer value;
        for (const auto& [atom, step] : polynomial.summands) {
            const auto found = point.find(atom);
            const Interval range = current.facts().range_of(Polynomial::of(atom));
            value +=
                step * (found != point.end() ? found->second : std::min(std::max(range.low, Integer()), range.high));
        }
        model.emplace(variable, value.wrap(variable->width));
    }
    return Evaluator(std::move(model));
}

// The condition of the relaxation's outermost choice of that kind.
Term open_choice(Case& current, const Relaxation& relaxation, bool is_gate) {
    const std::vector<ChoiceAtom> choices = current.translation().choices();
    for (const ChoiceAtom& choice : std::views::reverse(choices)) {
        if (choice.is_gate == is_gate && relaxation.has(choice.atom) && !current.truth(choice.condition))
            return choice.condition;
    }
    return nullptr;
}

// A condition that decides one of the given ones that the facts miss: one that the guess breaks, or else one that
// shares a variable with the goal.
Term missed_condition(Case& current, std::span<const Term> variables, Evaluator& guess) {
    Term best = nullptr;
    std::pair<unsigned, unsigned> best_rank{1, 0};
    for (const Term condition : current.unexpressed()) {
        const bool is_related =
            std::ranges::any_of(variables_of({&condition, 1}), [&](Term each) { return is_in(variables, each); });
        const std::pair rank{(guess.holds(condition) ? 0U : 2U) + (is_related ? 1U : 0U), condition->id};
        if (rank < best_rank) continue;
        const Term bare = split_sign(condition).first;
        const Term deciding =
            is_connective(condition) ? bare->operand[0] : most_shared(current.open_conditions({&condition, 1}));
        if (deciding == nullptr || current.truth(deciding)) continue;
        best = deciding;
        best_rank = rank;
    }
    return best;
}

} // namespace

Relaxation Search::relax(Case& current, Term goal) {
    const Polynomial polynomial = goal->is_constant() ? Polynomial{} : current.polynomial_of(goal);
    Relaxation relaxation = current.translation().relax(polynomial);
    if (!goal->is_constant()) current.require(relaxation, goal);
    return relaxation;
}

Answer Search::solve_leaf(Case& current, const Problem& problem, const OpenConditions& open) {
    current.complete(problem.goal);
    Relaxation relaxation = relax(current, problem.goal);
    if (current.is_contradictory() || is_refuted(relaxation, Growth::modest)) return Answer::impossible();
    Evaluator guess = input_at(current, rounded_solution(relaxation));
    if (!cases_left_ && guess.holds_all(original_)) return Answer::possible(guess.model());
    if (open.empty()) return work_harder(current, problem, std::move(guess));
    if (problem.leftover != nullptr) {
        if (const Term inner = most_shared(current.open_conditions({&problem.leftover, 1})))
            return split(problem, inner);
    }
    if (const Term outer = open_choice(current, relaxation, false)) return split_by_value(problem, outer, open);
    if (!cases_left_ && open.size() > few_conditions) {
        // Splitting on all of these could take for ever, and an earlier check may have summed them up.
        relaxation = relax(current, problem.goal);
        if (add_lemmas(current, relaxation, variables_of(problem.roots()), Lemmas::with_choices) &&
            is_refuted(relaxation, Growth::modest)) {
            return Answer::impossible();
        }
    }
    const Term shared = most_shared(open);
    return split(problem, shared != nullptr ? shared : open.front().condition);
}

// Earlier results that hold in this case and speak only of the relaxation's atoms. Gives whether there were any.
bool Search::add_lemmas(Case& current, Relaxation& relaxation, std::span<const Term> variables, Lemmas wanted) {
    const bool is_closed = wanted == Lemmas::closed;
    bool has_added = false;
    for (const Term lemma : lemmas_) {
        if (!std::ranges::includes(variables, variables_of({&lemma, 1}), {}, &Node::id, &Node::id)) continue;
        for (const Term literal : current.consequences(lemma, is_closed)) {
            const Polynomial polynomial = current.polynomial_of(literal);
            const auto is_there = [&](Symbol atom) { return relaxation.has(atom); };
            if (is_closed ? relaxation.has_all(polynomial)
                          : std::ranges::all_of(current.facts().atoms_of(polynomial), is_there)) {
                current.require(relaxation, literal);
                has_added = true;
            }
        }
    }
    return has_added;
}

Answer Search::work_harder(Case& current, const Problem& problem, Evaluator guess) {
    const std::vector<Term> variables = variables_of(problem.roots());
    Relaxation relaxation = relax(current, problem.goal);
    const Term gate = open_choice(current, relaxation, true);
    const auto next_split = [&] { return gate != nullptr ? gate : missed_condition(current, variables, guess); };
    // A side question must be cheap.
    if (cases_left_) {
        const Term condition = next_split();
        return condition != nullptr ? split(problem, condition) : Answer{};
    }
    add_lemmas(current, relaxation, variables, Lemmas::closed);
    if (is_refuted(relaxation, Growth::modest)) return Answer::impossible();
    const bool can_split = next_split() != nullptr;
    const unsigned tries = first_tries << (can_split ? 0 : std::min(2 * effort_, 16U));
    if (refute_by_branching(relaxation, tries)) return Answer::impossible();
    const Relaxation plain = relax(current, problem.goal);
    const unsigned dives = can_split ? 1 : tries * (effort_ == 0 ? 1 : dives_for_each_cut);
    const Deadline patience = deadline_.within(deadline_.seconds_left() * 2 / 3);
    for (unsigned attempt = 0; attempt < dives && !patience.has_passed(); ++attempt) {
        guess = input_at(current, dive(plain, random_));
        if (guess.holds_all(original_)) return Answer::possible(guess.model());
    }
    if (const Term condition = next_split()) return split(problem, condition);
    const bool is_proved = is_refuted(relaxation, Growth::generous) || refute_by_branching(relaxation, tries);
    return is_proved ? Answer::impossible() : Answer{};
}

} // namespace assay
