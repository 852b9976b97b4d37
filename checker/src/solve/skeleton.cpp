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
constexpr unsigned largest_count_bits = 16;

class Abstraction {
public:
    explicit Abstraction(Terms& terms) : terms_(terms) {}

    // Null if the term needs a variable or a large sum that the goal did not.
    Term of(Term term) {
        if (term->is_constant()) return term;
        if (const auto found = images_.find(term); found != images_.end()) return found->second;
        return images_[term] = build(term);
    }

    void replace(Term term, Term image) { images_.emplace(term, image); }
    void end_goal() { is_in_goal_ = false; }

private:
    Term build(Term term) {
        if (term->op == Op::variable) return is_in_goal_ ? term : nullptr;
        if (term->has_product) return is_in_goal_ ? terms_.variable(term->width) : nullptr;
        // A sum of large words would keep them from being cut down to a few bits, and counting does not need it.
        const bool is_sum = term->op == Op::add || term->op == Op::sub;
        if (!is_in_goal_ && is_sum && term->bounds.as_unsigned.high.bit_length() > largest_count_bits) return nullptr;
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

// The same conditions on a few bits of each variable that is only compared, so that the comparisons are small too.
std::vector<Term> narrowed(Terms& terms, std::vector<Term> conditions) {
    Abstraction narrowing(terms);
    for (const Term confinement : confine_ordered_variables(terms, conditions)) {
        const auto [variable, extended, unused] = confinement->operand;
        if (confinement->op == Op::eq && variable->op == Op::variable) narrowing.replace(variable, extended);
    }
    for (Term& condition : conditions) condition = narrowing.of(condition);
    return conditions;
}

std::optional<Query> skeleton_of(Terms& terms, const Query& query) {
    Abstraction abstraction(terms);
    std::vector<Term> images{abstraction.of(query.goal)};
    if (images.front() == query.goal) return std::nullopt;
    abstraction.end_goal();
    std::vector<Term> known;
    const std::span<const Term> recent = query.lemmas.last(std::min(query.lemmas.size(), most_lemmas));
    for (const std::span<const Term> conditions : {recent, std::span(query.assumptions), std::span(query.path)}) {
        for (const Term condition : conditions) append_conjuncts(condition, known);
    }
    for (const Term condition : known) {
        if (const Term image = abstraction.of(condition)) images.push_back(image);
    }
    // As an assumption, the goal can be simplified with the rest.
    return Query{narrowed(terms, std::move(images)), {}, terms.truth(true), {}};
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
