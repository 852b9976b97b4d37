// Splits a query into cases until the relaxation of each is refuted, or one gives an input.
#pragma once

#include "integer/case.hpp"
#include "integer/dive.hpp"
#include "term/evaluate.hpp"
#include "term/query.hpp"

namespace assay {

class Search {
public:
    explicit Search(Terms& terms) : terms_(terms) {}

    // May throw OutOfTime.
    Answer run(const Query& query, unsigned effort, const Deadline& deadline);

private:
    // With this few open conditions, splitting is cheaper than trying atoms.
    static constexpr std::size_t few_conditions = 3;

    // Is there an input on which the given conditions and the goal hold?
    struct Problem {
        std::vector<Term> given;
        // Those of the given conditions that came from the goal.
        std::vector<Term> focus;
        Term goal;
        // A term that is known to have none of the values that were split off.
        Term leftover = nullptr;

        Problem with_goal(Term other) const;
        Problem taking(Term condition) const;
        std::vector<Term> roots() const;
    };

    // Splitting, in search.cpp.
    std::shared_ptr<Case> case_of(const std::vector<Term>& given);
    Answer solve(const Problem& problem);
    Answer solve_in(Case& current, const Problem& problem);
    Answer take_apart(Case& current, const Problem& problem);
    Answer split(const Problem& problem, Term condition);
    Answer split_by_value(const Problem& problem, Term condition, const OpenConditions& open);
    static bool cancels_as_it_is(Case& current, Term goal, const OpenConditions& open);
    Term split_before_relaxing(const OpenConditions& open) const;
    bool is_quickly_refuted(const std::vector<Term>& given, Term goal);

    // One case, in leaf.cpp.
    Relaxation relax(Case& current, Term goal);
    Answer solve_leaf(Case& current, const Problem& problem, const OpenConditions& open);
    Answer work_harder(Case& current, const Problem& problem, Evaluator guess);
    enum class Lemmas : bool { closed, with_choices };
    bool add_lemmas(Case& current, Relaxation& relaxation, std::span<const Term> variables, Lemmas wanted);

    Terms& terms_;
    Deadline deadline_ = Deadline::after(0);
    unsigned effort_ = 0;
    std::vector<Term> original_;
    std::vector<Term> lemmas_;
    // While a side question is being answered: how many more cases it may look at.
    std::optional<int> cases_left_;
    std::map<std::vector<Term>, std::shared_ptr<Case>> cases_;
    // Goals with their given conditions, so that a search that ran out of time goes on where it was.
    std::set<std::pair<Term, std::vector<Term>>> refuted_;
    Random random_;
};

} // namespace assay
