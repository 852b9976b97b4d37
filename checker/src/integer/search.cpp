#include "integer/search.hpp"

#include <algorithm>

namespace assay {
namespace {

// For a condition that this many terms wait for, splitting is cheaper than trying atoms.
constexpr unsigned widely_shared = 8;
// Polynomials cancel only once the conditions around their products are decided, so more of those go first.
constexpr std::size_t most_shaping = 6;
constexpr std::size_t most_cached_cases = 1500;
constexpr std::size_t most_refuted = 50'000;
constexpr std::size_t most_lemmas = 200;
constexpr int most_side_cases = 60;

// The answer for a problem that was cut in two. An undecided half does not stop the search for an input.
template <class Second>
Answer either(Answer first, const Second& solve_second) {
    if (first.is_possible()) return first;
    Answer second = solve_second();
    return second.is_impossible() ? std::move(first) : std::move(second);
}

} // namespace

Search::Problem Search::Problem::with_goal(Term other) const {
    Problem result = *this;
    result.goal = other;
    return result;
}

Search::Problem Search::Problem::taking(Term condition) const {
    Problem result = *this;
    result.given.push_back(condition);
    return result;
}

std::vector<Term> Search::Problem::roots() const {
    std::vector<Term> all = focus;
    all.push_back(goal);
    return all;
}

Answer Search::run(const Query& query, unsigned effort, const Deadline& deadline) {
    deadline_ = deadline;
    effort_ = effort;
    cases_left_.reset();
    original_ = query.conditions();
    const std::span<const Term> recent = query.lemmas.last(std::min(query.lemmas.size(), most_lemmas));
    lemmas_.assign(recent.begin(), recent.end());
    if (cases_.size() > most_cached_cases) cases_.clear();
    if (refuted_.size() > most_refuted) refuted_.clear();
    return solve({{original_.begin(), original_.end() - 1}, {}, query.goal});
}

std::shared_ptr<Case> Search::case_of(const std::vector<Term>& given) {
    if (const auto found = cases_.find(given); found != cases_.end()) return found->second;
    auto made = std::make_shared<Case>(
        terms_, given, [this, given](Term goal) { return is_quickly_refuted(given, goal); }, deadline_);
    if (cases_.size() <= most_cached_cases) cases_.emplace(given, made);
    return made;
}

// For a case's own questions, which it asks in the middle of translating. They are answered in other cases.
bool Search::is_quickly_refuted(const std::vector<Term>& given, Term goal) {
    if (cases_left_ || goal->op != Op::bit_and) return goal->is_false();
    cases_left_ = most_side_cases;
    Problem problem{given, {}, terms_.truth(true)};
    append_conjuncts(goal, problem.focus);
    problem.given.insert(problem.given.end(), problem.focus.begin(), problem.focus.end());
    const bool is_refuted = solve(problem).is_impossible();
    cases_left_.reset();
    return is_refuted;
}

Answer Search::solve(const Problem& problem) {
    deadline_.enforce();
    if (cases_left_ && --*cases_left_ < 0) return {};
    std::vector<Term> given = problem.given;
    std::ranges::sort(given, {}, &Node::id);
    given.erase(std::unique(given.begin(), given.end()), given.end());
    std::pair key{problem.goal, given};
    if (refuted_.contains(key)) return Answer::impossible();
    const std::shared_ptr<Case> current = case_of(given);
    try {
        Answer answer = solve_in(*current, problem);
        if (answer.is_impossible()) refuted_.insert(std::move(key));
        return answer;
    } catch (const OutOfTime&) {
        // The next turn goes on from what is translated. Conditions that were being worked out must be asked again.
        current->forget_doubts();
        throw;
    }
}

Answer Search::solve_in(Case& current, const Problem& problem) {
    if (current.is_contradictory() || current.truth(problem.goal) == false) return Answer::impossible();
    if (is_connective(problem.goal)) return take_apart(current, problem);
    const OpenConditions open = current.open_conditions(problem.roots());
    if (const Term condition = split_before_relaxing(open)) {
        return cancels_as_it_is(current, problem.goal, open) ? Answer::impossible() : split(problem, condition);
    }
    return solve_leaf(current, problem, open);
}

// Each new case translates its products again. So where no open condition shapes one, the two sides of an equation
// first get the chance to come out as the same polynomial, with atoms for their choices.
bool Search::cancels_as_it_is(Case& current, Term goal, const OpenConditions& open) {
    const auto [bare, holds] = split_sign(goal);
    if (holds || bare->op != Op::eq || !std::ranges::all_of(bare->operands(), &Node::has_product) ||
        std::ranges::any_of(open, &OpenCondition::shapes_products)) {
        return false;
    }
    return current.translation().compare(bare).truth() == true;
}

Term Search::split_before_relaxing(const OpenConditions& open) const {
    const bool is_few = open.size() <= few_conditions;
    const bool few_shape_products =
        std::size_t(std::ranges::count_if(open, &OpenCondition::shapes_products)) <= most_shaping;
    OpenConditions eager = open;
    std::erase_if(eager, [&](const OpenCondition& each) {
        return !is_few && each.uses < widely_shared && !(few_shape_products && each.shapes_products);
    });
    return most_shared(eager);
}

Answer Search::split(const Problem& problem, Term condition) {
    return either(solve(problem.taking(condition)), [&] { return solve(problem.taking(terms_.bit_not(condition))); });
}

// For `x == k`: a case for each value that an open condition gives x, and one for the rest.
Answer Search::split_by_value(const Problem& problem, Term condition, const OpenConditions& open) {
    Problem rest = problem;
    rest.leftover = tested_value(condition);
    if (rest.leftover == nullptr) return split(problem, condition);
    std::vector<Term> tests{condition};
    for (const OpenCondition& other : open) {
        if (other.condition != condition && tested_value(other.condition) == rest.leftover)
            tests.push_back(other.condition);
    }
    Answer answer = Answer::impossible();
    for (const Term test : tests) {
        answer = either(std::move(answer), [&] { return solve(problem.taking(test)); });
        rest.given.push_back(terms_.bit_not(test));
    }
    return either(std::move(answer), [&] { return solve(rest); });
}

Answer Search::take_apart(Case& current, const Problem& problem) {
    const auto [connective, is_plain] = split_sign(problem.goal);
    const auto [a, b, c] = connective->operand;
    const auto solve_for = [&](Term goal) { return solve(problem.with_goal(goal)); };
    const auto signed_as_goal = [&](Term part) { return is_plain ? part : terms_.bit_not(part); };
    if (connective->op != Op::bit_and) {
        const bool is_ite = connective->op == Op::ite;
        const Term then = terms_.bit_and(a, signed_as_goal(is_ite ? b : terms_.bit_not(b)));
        const Term otherwise = terms_.bit_and(terms_.bit_not(a), signed_as_goal(is_ite ? c : b));
        return either(solve_for(then), [&] { return solve_for(otherwise); });
    }
    if (!is_plain) return either(solve_for(terms_.bit_not(a)), [&] { return solve_for(terms_.bit_not(b)); });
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

} // namespace assay
