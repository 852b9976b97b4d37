#include "solve/skeleton.hpp"

#include "solve/small_models.hpp"

#include <algorithm>
#include <optional>

namespace assay {
namespace {

// Older lemmas are seldom about the goal.
constexpr std::size_t most_lemmas = 100;
// Each one that is undecided holds a solver.
constexpr std::size_t most_attempts = 16;

class Abstraction {
public:
    explicit Abstraction(Terms& terms) : terms_(terms) {}

    // Null if the term needs a variable that the goal did not.
    Term of(Term term) {
        if (term->is_constant()) return term;
        if (const auto found = images_.find(term); found != images_.end()) return found->second;
        return images_[term] = build(term);
    }

    void end_goal() { is_in_goal_ = false; }

private:
    Term build(Term term) {
        if (term->op == Op::variable) return is_in_goal_ ? term : nullptr;
        if (term->has_product) return is_in_goal_ ? terms_.variable(term->width) : nullptr;
        std::array<Term, 3> operands{};
        for (unsigned index = 0; index < term->arity; ++index) {
            operands[index] = of(term->operand[index]);
            if (operands[index] == nullptr) return nullptr;
        }
        return terms_.rebuild(term, operands);
    }

    Terms& terms_;
    std::unordered_map<Term, Term> images_;
    bool is_in_goal_ = true;
};

std::optional<Query> skeleton_of(Terms& terms, const Query& query) {
    Abstraction abstraction(terms);
    Query skeleton{{}, {}, abstraction.of(query.goal), {}};
    if (skeleton.goal == query.goal) return std::nullopt;
    abstraction.end_goal();
    std::vector<Term> known;
    const std::span<const Term> recent = query.lemmas.last(std::min(query.lemmas.size(), most_lemmas));
    for (const std::span<const Term> conditions : {recent, std::span(query.assumptions), std::span(query.path)}) {
        for (const Term condition : conditions) append_conjuncts(condition, known);
    }
    for (const Term condition : known) {
        if (const Term image = abstraction.of(condition)) skeleton.assumptions.push_back(image);
    }
    std::ranges::copy(confine_ordered_variables(terms, skeleton.conditions()),
                      std::back_inserter(skeleton.assumptions));
    // As an assumption, the goal can be simplified with the rest.
    skeleton.assumptions.push_back(std::exchange(skeleton.goal, terms.truth(true)));
    return skeleton;
}

} // namespace

bool Skeletons::refutes(const Query& query, const Deadline& deadline) {
    if (attempts_.size() > most_attempts) attempts_.clear();
    const auto [entry, is_new] = attempts_.try_emplace({query.conditions(), query.lemmas.size()});
    std::unique_ptr<Attempt>& attempt = entry->second;
    if (std::optional<Query> skeleton = is_new ? skeleton_of(terms_, query) : std::nullopt)
        attempt = std::make_unique<Attempt>(std::move(*skeleton));
    if (!attempt) return false;
    const Answer answer = attempt->engine.solve(attempt->skeleton, deadline);
    if (!answer.is_unknown()) attempt.reset();
    return answer.is_impossible();
}

} // namespace assay
